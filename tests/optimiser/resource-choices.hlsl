// A handle may pass through branches, loops, structs and calls while it stays within one array.
//@ dxbc snapshot
StructuredBuffer<uint> In : register(t0);     //@ 1 3
StructuredBuffer<uint> Many[3] : register(t1); //@ 10 | 20 | 30
RWStructuredBuffer<uint> Out : register(u0);  //@ -> 20 30 60 10

struct Cursor { StructuredBuffer<uint> buffer; uint total; };

StructuredBuffer<uint> choose(uint which) {
    if (which == 0) return Many[0];
    if (which == 1) return Many[1];
    return Many[2];
}

[numthreads(1, 1, 1)]
void main() {
    Out[0] = choose(In[0])[0];

    Cursor cursor;
    cursor.total = 0;
    for (uint i = 0; i < In[1]; i++) {
        cursor.buffer = Many[i];
        cursor.total += cursor.buffer[0];
    }
    Out[1] = cursor.buffer[0];
    Out[2] = cursor.total;

    StructuredBuffer<uint> reversed[2] = { Many[1], Many[0] };
    Out[3] = reversed[In[0]][0];
}

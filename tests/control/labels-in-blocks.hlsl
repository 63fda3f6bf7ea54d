// A label may stand in a block inside its switch, and the block keeps its own names.
StructuredBuffer<int> In : register(t0);    //@ 0 1 2 3 4
RWStructuredBuffer<int> Out : register(u0); //@ -> 11 10 107 7 -1

[numthreads(5, 1, 1)]
void main(uint lane : SV_GroupIndex) {
    int sum = 0, step = 7;
    switch (In[lane]) {
    case 0: {
        sum += 1;
    case 1:
        int step = 10;
        sum += step;
        break;
    }
    { case 2: sum += 100; { case 3: sum += step; } }
        break;
    default:
        sum = -1;
    }
    Out[lane] = sum;
}

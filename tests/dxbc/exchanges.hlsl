// Values that change places at a loop's end share registers, so the order of the moves matters.
StructuredBuffer<int4> In : register(t0);    //@ 1 2 3 4  5 6 7 8  3 0 0 0
RWStructuredBuffer<int4> Out : register(u0); //@ -> 8 5 6 7  4 1 2 3  2 3 1 10  3 5 0 0

[numthreads(1, 1, 1)]
void main() {
    int4 a = In[0], b = In[1];
    int x = a.x, y = a.y, z = a.z, sum = 0;
    int2 pair = 1;
    [loop] for (int i = 0; i < In[2].x; i++) {
        int4 old = a;
        a = b.yzwx;
        b = old.yzwx;
        pair = int2(pair.y, pair.x + pair.y);
    }
    [loop] for (int j = 0; j <= In[2].x; j++) {
        int old = x;
        x = y, y = z, z = old;
        sum += j + 1;
    }
    Out[0] = a;
    Out[1] = b;
    Out[2] = int4(x, y, z, sum);
    Out[3] = int4(pair, 0, 0);
}

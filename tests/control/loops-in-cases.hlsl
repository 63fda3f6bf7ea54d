// A later label does not jump over what a statement declares in its parentheses.
//@ metal snapshot
StructuredBuffer<int> In : register(t0);    //@ 0 1 2 3
RWStructuredBuffer<int> Out : register(u0); //@ -> 6 12 3 -1

[numthreads(4, 1, 1)]
void main(uint id : SV_GroupIndex) {
    int sum = 0;
    switch (In[id]) {
    case 0:
        for (int i = 0; i < 4; i++) sum += i;
        break;
    case 1:
        if (int twice = 2 * In[3]) sum = 2 * twice;
        break;
    case 2:
        switch (int next = In[2] + 1) { default: sum = next; }
        break;
    default:
        sum = -1;
    }
    Out[id] = sum;
}

// A `continue` in a do-while loop still tests the condition.
//@ snapshot
StructuredBuffer<uint> In : register(t0);    //@ 0 1 6
RWStructuredBuffer<uint> Out : register(u0); //@ -> 1 1 9

[numthreads(3, 1, 1)]
void main(uint lane : SV_GroupIndex)
{
    uint i = 0, sum = 0;
    do
    {
        if (++i % 2 == 0)
            continue;
        sum += i;
    } while (i < In[lane]);
    Out[lane] = sum;
}

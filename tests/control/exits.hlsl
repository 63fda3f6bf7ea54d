// Exits that cross several loops and switches, with values that must survive the trip.
//@ spirv snapshot
StructuredBuffer<int> In : register(t0);    //@ 0 3 7 100
RWStructuredBuffer<int> Out : register(u0); //@ -> 0 -1  3 1  21 4  -1 6

int find(int wanted)
{
    for (int i = 0; i < In[1]; i++)
    {
        for (int j = 0; j < 10; j++)
        {
            if (j == 4)
                break;
            if (i * 3 + j == wanted && (j != 3 || i == 0))
                return i * 10 + j;
        }
    }
    return -1;
}

int skip(int count)
{
    int sum = -1;
    for (int i = 0; i < count; i++)
    {
        switch (i % 3)
        {
        case 0:
            continue;
        case 1:
            if (i > 7)
                return sum;
            break;
        default:
            if (i > 5)
                continue;
        }
        sum++;
        if (i == 200)
            break;
    }
    return sum + (count == 7);
}

[numthreads(4, 1, 1)]
void main(uint i : SV_GroupIndex)
{
    Out[2 * i] = find(In[i]);
    Out[2 * i + 1] = skip(In[i]) + (i == 3 ? 2 : 0);
}

//@ targets dxil
//@ cs_6_9
//@ has rawBufferVectorLoad.v6f32
//@ has fmul fast <6 x float>
//@ has dx.op.binary.v6f32
//@ has phi <6 x float>
//@ has dx.op.dot.v6f32
//@ has add <3 x i32>
//@ lacks rawBufferLoad.f32
//@ snapshot
typedef vector<float, 6> float6;
typedef vector<int, 6> int6;
typedef vector<bool, 6> bool6;

StructuredBuffer<float6> In : register(t0);       //@ f32 1 2 3 4 5 6  6 -5 4 -3 2 -1
ByteAddressBuffer Words : register(t1);           //@ i32 2 1 0 7 -8 9
RWStructuredBuffer<float6> Floats : register(u0); //@ -> f32 8 -6 18 -4 20 6  6 2 4 4 5 6  1 2 3 -3 2 -1
                                                  //@+ 7 11 15 19 23 27  1 2 9 4 5 6  2 4 6 8 10 12  7 8 9 10 11 12
                                                  //@+ 6 -5 4 -3 2 -1  6 -5 8 -3 2 -1
RWByteAddressBuffer Ints : register(u1);          //@ -> i32 1 0 -1 2 2 3  0 1 0 1 0 1  -3 -2 -1 -8 7 -10  9 -7 9  7 2 1
RWStructuredBuffer<float> Scalars : register(u2); //@ -> 0 1 0 4

static const float6 Table[2] = { 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12 };
groupshared float6 Shared[2];

[numthreads(1, 1, 1)]
void main()
{
    float6 a = In[0], b = In[1];
    int6 words = Words.Load<int6>(0);
    int two = words[0], one = words[1];

    Floats[0] = a * b + a * two;
    Floats[1] = max(a, b);
    Floats[2] = select(a < 3.5, a, b);

    float6 sum = a;
    for (int trip = 0; trip < two; trip++)
        sum = sum * 2 + 1;
    Floats[3] = sum;

    float6 changed = a;
    changed[two] = 9;
    Floats[4] = changed;
    float6 chosen = a;
    [branch] if (one > 0)
        chosen += a;
    Floats[5] = chosen;
    Floats[6] = Table[one];

    Shared[one] = b;
    Floats[7] = Shared[one];
    Shared[1][two] = 8;
    Floats[8] = Shared[one];

    Ints.Store<int6>(0, firstbithigh(words));
    Ints.Store<bool6>(24, b < 0);
    Ints.Store<int6>(48, ~words);
    int3 low = Words.Load<int3>(0), high = Words.Load<int3>(12);
    Ints.Store<int3>(72, low + high);
    Ints.Store<int3>(84, int3(high.x, low.xy));

    Scalars[0] = dot(a, b);
    Scalars[1] = any(b < -4);
    Scalars[2] = all(words);
    Scalars[3] = b[two];
}

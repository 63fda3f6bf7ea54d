// An intrinsic cuts its arguments to the least of each measure, and returns `float` for a 32-bit `half`.
//@ flags -Wno-conversion
//@ metal snapshot
StructuredBuffer<float> In : register(t0);    //@ 2
RWStructuredBuffer<float> Out : register(u0); //@ -> 6 7 5 4  2 2 2  1 2

float which(float2 x) { return 1; }
float which(half2 x) { return 2; }

[numthreads(1, 1, 1)]
void main() {
    float3x2 tall = { 6, In[0], 1, 4, 9, 9 };
    float2x3 wide = { 3, 7, 9, 5, 0, 9 };
    float2x2 most = max(tall, wide);
    Out[0] = most._11, Out[1] = most._12, Out[2] = most._21, Out[3] = most._22;

    float1 one = In[0];
    float4 four = { 1, 3, 5, 7 };
    float4 spread = max(one, four);
    Out[4] = spread.w;
    Out[5] = dot(one, four);
    Out[6] = mul(one, four);

    half2 pair = In[0];
    Out[7] = which(abs(pair));
    Out[8] = which(pair * pair);
}

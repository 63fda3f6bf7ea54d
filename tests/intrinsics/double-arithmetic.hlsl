//@ targets spirv dxil dxbc glsl
//@ glsl snapshot
StructuredBuffer<double> In : register(t0);    //@ 7.5 -2.5 1e20
StructuredBuffer<int> Whole : register(t1);    //@ -3 1
RWStructuredBuffer<double> Out : register(u0); //@ -> 5 10 -3 2.5 2.5 -2.5 7.5 1 -3 4294967293 1 -2.5 7.5
RWStructuredBuffer<int> Tests : register(u1);  //@ -> 0 1 0 1 0 1 1 -2 7 1
RWStructuredBuffer<float> Narrow : register(u2); //@ -> 7.5

[numthreads(1, 1, 1)]
void main() {
    double a = In[0], b = In[1];
    Out[0] = a + b;
    Out[1] = a - b;
    Out[2] = a / b;
    Out[3] = -b;
    Out[4] = abs(b);
    Out[5] = min(a, b);
    Out[6] = max(a, b);
    Out[7] = saturate(a);
    Out[8] = Whole[0];
    Out[9] = uint(Whole[0]);
    Out[10] = Whole[1] > 0;
    Out[11] = Whole[0] < 0 ? b : a;
    Out[12] = Narrow[0] = float(a);
    Tests[0] = a == b;
    Tests[1] = a != b;
    Tests[2] = a < b;
    Tests[3] = a > b;
    Tests[4] = a <= b;
    Tests[5] = a >= b;
    Tests[6] = bool(b);
    Tests[7] = int(b);
    Tests[8] = uint(a);
    Tests[9] = In[2] + 1e5L > In[2];
}

// Loops, chains and names come out as they went in.
//@ targets metal
//@ flags -msl-no-bounds-checks
//@ has for (int row = 0; row < count; row++) {
//@ has total += weight;
//@ has } else if (
//@ lacks t_1
StructuredBuffer<int> In : register(t0);      //@ 3
RWStructuredBuffer<float> Out : register(u0); //@ 0 0 0 -> 3 0 5

[numthreads(1, 1, 1)]
void main() {
    int count = In[0];
    float total = 0;
    for (int row = 0; row < count; row++) {
        float weight = row * 0.5 + 0.5;
        if (weight > 1) Out[2] = weight + 3.5;
        else if (weight > 2) Out[1] = weight;
        total += weight;
    }
    Out[0] = total;
}

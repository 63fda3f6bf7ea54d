//@ dxbc metal snapshot
struct Step { float2x2 turn; float scale; };
static const float2x2 turns[2] = { float2x2(1, 0, 0, 1), float2x2(0, -1, 1, 0) };
static const Step steps[5] = { { 1, 2, 3, 4, 5 }, { 6, 7, 8, 9, 10 }, (Step)0, (Step)0, (Step)1 };
StructuredBuffer<uint> In : register(t0);     //@ 1 0
RWStructuredBuffer<float> Out : register(u0); //@ -> -4 3 7 100

float total(Step step) { return dot(step.turn[0], 1) * step.scale - 30; }

[numthreads(1, 1, 1)]
void main() {
    float2 turned = mul(turns[In[0]], float2(3, 4));
    Out[0] = turned.x, Out[1] = turned.y, Out[2] = steps[In[0]].turn[In[1]][In[0]], Out[3] = total(steps[In[0]]);
}

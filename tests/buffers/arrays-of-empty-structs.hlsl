// They take no room, although an array in SPIR-V must have a stride.
struct Nothing {};
struct Holder {
    Nothing none[2];
    float value;
};

cbuffer Constants : register(b0) //@ f32 7 0 0 0
{
    Nothing none[2];
    float scale;
};
RWStructuredBuffer<Holder> Out : register(u0); //@ f32 2 3 -> f32 2 14

[numthreads(1, 1, 1)]
void main()
{
    Holder it = Out[0];
    it.none = none;
    it.value *= scale;
    Out[1] = it;
}

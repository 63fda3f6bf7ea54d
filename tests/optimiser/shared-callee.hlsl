// A function that is optimised before it is inlined still folds with each call's constants.
//@ spirv lacks OpFunctionCall
//@ spirv glsl snapshot
cbuffer Constants : register(b0) { float Scale; }; //@ f32 3
RWStructuredBuffer<float> Out : register(u0);      //@ -> 6 -1 12 2 4

struct Range { float low, high; };
static float calls;

float shape(Range range, float x, bool scales)
{
    calls++;
    if (x < range.low)
        return -1;
    float kept = min(x, range.high);
    return scales ? kept * Scale : kept;
}

[numthreads(1, 1, 1)]
void main()
{
    Range range = { 1, 4 };
    Out[0] = shape(range, 2, true);
    Out[1] = shape(range, Scale - 3, true);
    Out[2] = shape(range, Scale * 2, true);
    Out[3] = shape(range, Scale - 1, false);
    Out[4] = calls;
}

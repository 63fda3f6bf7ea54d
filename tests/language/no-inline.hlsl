// A function stays a call where the target allows, unless it needs a constant or a resource from its caller.
//@ spirv has DontInline
//@ spirv has OpFunctionCall
Texture2D<float> Image : register(t0);        //@ size=2x1 3 4
RWStructuredBuffer<float> Out : register(u0); //@ -> 6 12 2 4 0

static float calls;

[noinline] float twice(float x) { calls++; return x * 2; }
[noinline] void both(float x, out float a, inout float2 b) { a = twice(x); b.y = twice(a); }
[noinline] float beside(int2 offset) { return Image.Load(0, offset); }

[numthreads(1, 1, 1)]
void main() {
    float a;
    float2 b = 0;
    both(Image[uint2(0, 0)], a, b);
    Out[0] = a, Out[1] = b.y, Out[2] = calls, Out[3] = beside(int2(1, 0)), Out[4] = b.x;
}

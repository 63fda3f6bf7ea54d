// As in DXC, arguments are evaluated from the right for DXIL and from the left elsewhere. A constructor's never are.
//@ glsl snapshot
RWStructuredBuffer<int> Out : register(u0);
//@ dxil RWStructuredBuffer<int> u0: -> 21 43 56
//@ spirv metal RWStructuredBuffer<int> u0: -> 12 34 56
static int Count;
int next() { return ++Count; }
int digits(int tens, int ones) { return tens * 10 + ones; }

[numthreads(1, 1, 1)]
void main() {
    Out[0] = digits(next(), next());
    Out[1] = mad(next(), 10, next());
    Out[2] = dot(int2(next(), next()), int2(10, 1));
}

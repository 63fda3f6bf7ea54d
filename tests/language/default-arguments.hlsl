// A default argument of a template or a method is checked when a call needs it.

RWStructuredBuffer<float> Out : register(u0); //@ -> 6 4 30 7

struct Next {
    static Next make() { return (Next)0; }
    float go(float x) { return x + 1; }
};
struct Twice { float go(float x) { return x * 2; } };
template <typename Op> float apply(float x, Op op = Next::make()) { return op.go(x); }

struct Scale {
    static float by(float x, float factor = USUAL) { return x * factor; }
    static const int USUAL = 10;
};
template <typename T> struct Box { T get(T fallback = T::missing) { return fallback; } };

[numthreads(1, 1, 1)]
void main() {
    Twice twice;
    Box<float> box;
    Out[0] = apply(3, twice);
    Out[1] = apply<Next>(3);
    Out[2] = Scale::by(3);
    Out[3] = box.get(7);
}

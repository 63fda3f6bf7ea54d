// `decltype` of a place that is not a name is a reference, which only templates can tell.
RWStructuredBuffer<int> Out : register(u0); //@ -> 1 1 0 0 0 1 1 1 5

template <typename A, typename B> struct Same { static const bool value = false; };
template <typename A> struct Same<A, A> { static const bool value = true; };
struct Box { float field; };

[numthreads(1, 1, 1)]
void main() {
    float2 v = float2(1, 2);
    float a[2] = {3, 4};
    Box box = {0};
    Out[0] = Same<__decltype(v), float2>::value;
    Out[1] = Same<__decltype(box.field), float>::value;
    Out[2] = Same<__decltype(v.x), float>::value;
    Out[3] = Same<__decltype(a[0]), float>::value;
    Out[4] = Same<__decltype((v)), float2>::value;
    Out[5] = Same<__decltype(v.x + 1), float>::value;
    Out[6] = Same<__decltype(v = 1), float2>::value;
    __decltype(v.x) copy = v.x;
    copy = 5;
    Out[7] = v.x;
    Out[8] = copy;
}

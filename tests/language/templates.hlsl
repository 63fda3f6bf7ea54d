//@ snapshot

RWStructuredBuffer<int> Out : register(u0); //@ -> 120 1 2 7 11 3
template <int N> struct Factorial { static const int value = N * Factorial<N - 1>::value; };
template <> struct Factorial<0> { static const int value = 1; };
template <typename T> struct Rank { static int get() { return 1; } };
template <typename T, int N> struct Rank<vector<T, N> > { static int get() { return N; } };
template <typename T> struct Pair {
    T a, b;
    Pair operator+(Pair other) { Pair sum = { a + other.a, b + other.b }; return sum; }
    template <typename U> U second() { return (U)b; }
};
template <typename T, int N> int count(T items[N]) { return N; }

[numthreads(1, 1, 1)]
void main() {
    Pair<float> left = { 3, 5.5 }, right = { 4, 6 };
    bool flags[3] = { true, false, true };
    Out[0] = Factorial<5>::value;
    Out[1] = Rank<float>::get();
    Out[2] = Rank<uint2>::get();
    Out[3] = (left + right).a;
    Out[4] = (left + right).second<int>();
    Out[5] = count(flags);
}

// The most specific of full and partial specializations is chosen, with defaults filled in.

RWStructuredBuffer<int> Out : register(u0); //@ -> 0 1 2 3 4 2

template <typename T, int N = 1> struct Pick { static const int value = 0; };
template <> struct Pick<float> { static const int value = 1; };
template <int N> struct Pick<float, N> { static const int value = 2; };
template <typename T> struct Pick<T, -1> { static const int value = 3; };
template <typename T, int N> struct Pick<vector<T, N>, N> { static const int value = 4; };
typedef float Real;

[numthreads(1, 1, 1)]
void main() {
    Out[0] = Pick<int>::value;
    Out[1] = Pick<float, 1>::value;
    Out[2] = Pick<float, 2>::value;
    Out[3] = Pick<uint, 2 - 3>::value;
    Out[4] = Pick<int3, 3>::value;
    Out[5] = Pick<Real, 7>::value;
}

// In Direct3D the count limits the trips, if it is an integer.
//@ targets dxil
RWStructuredBuffer<int> Out : register(u0); //@ -> 2 5 5
enum { TWO = 2 };

[numthreads(1, 1, 1)]
void main() {
    int3 trips = 0;
    [unroll(2)] for (int i = 0; i < 5; i++) trips.x++;
    [unroll(2.0)] for (int j = 0; j < 5; j++) trips.y++; // warning: H0501 is ignored
    [unroll(TWO)] for (int k = 0; k < 5; k++) trips.z++; // warning: H0501 is ignored
    Out[0] = trips.x, Out[1] = trips.y, Out[2] = trips.z;
}

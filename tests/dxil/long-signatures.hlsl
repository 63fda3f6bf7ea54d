// The validator sorts a signature's records unstably, and with more than 40 in another way. The order must be its own.
//@ targets dxil
//@ gs_6_0
//@ vs_6_0 vertex
#define ROW(name) float name##0 : name##_A, name##1 : name##_B, name##2 : name##_C, name##3 : name##_D;
struct Many { ROW(Q) ROW(W) ROW(E) ROW(R) ROW(T) ROW(Y) ROW(U) ROW(I) ROW(O) ROW(P) ROW(A) ROW(S) };
struct Mixed { float2 pairs[12] : PAIR; float tall[20] : TALL; float other[9] : OTHER; float3 last : LAST; };

[maxvertexcount(1)]
void main(point Many given[1], inout PointStream<Mixed> first, inout PointStream<Many> second) {
    first.Append((Mixed)given[0].Q0);
    second.Append(given[0]);
}

Mixed vertex(float x : X) { return (Mixed)x; }

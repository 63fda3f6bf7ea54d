// As in DXC, a method writes to a `const` parameter, as its object or its output. The caller's copy stays.
//@ snapshot
StructuredBuffer<float> In : register(t0);    //@ 1
RWStructuredBuffer<float> Out : register(u0); //@ -> 2 11 1

struct Path {
    float length;
    void grow() { length += 1; }
    void step() { grow(); }
};
struct Planes { void commit(inout Path path) { path.length += 10; } };

float stepped(const Path path) { path.step(); return path.length; }
float committed(const Planes planes, const Path path) { planes.commit(path); return path.length; }

[numthreads(1, 1, 1)]
void main() {
    Path path = { In[0] };
    Out[0] = stepped(path);
    Out[1] = committed((Planes)0, path);
    Out[2] = path.length;
}

// The members of a struct with no name belong to the struct around it.
//@ glsl snapshot
struct Light {
    float power;
    struct { float near; struct { float far; }; };
    float reach() { return far - near; }
};
struct Spot : Light { struct { float angle; }; };
StructuredBuffer<Spot> In : register(t0);     //@ f32 1 2 8 4
RWStructuredBuffer<float> Out : register(u0); //@ -> 1 6 4 9

[numthreads(1, 1, 1)]
void main() {
    Spot spot = In[0];
    Out[0] = spot.power, Out[1] = spot.reach(), Out[2] = spot.angle;
    spot.far++;
    Out[3] = spot.far;
}

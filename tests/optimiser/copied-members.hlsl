// Members of a copied struct have the element's values in each arm, on each trip and after an early return.
//@ spirv glsl snapshot
struct Light { uint kind; uint count; uint near; uint far; };
StructuredBuffer<Light> Lights : register(t0); //@ 0 2 10 20  1 3 30 40  2 1 50 60
RWStructuredBuffer<uint> Out : register(u0);   //@ -> 1070 2180 3060 7

uint reach(Light light) {
    if (light.kind == 1) return light.near;
    return light.far;
}

[numthreads(4, 1, 1)]
void main(uint lane : SV_GroupIndex) {
    uint sum = 7;
    if (lane < 3) {
        Light light = Lights[lane];
        sum = 1000 * (lane + 1) + reach(light);
        [branch] if (light.kind != 2) {
            [loop] for (uint i = 0; i < light.count; i++) {
                Light other = Lights[i];
                [branch] if (i == 0) sum += light.near + other.kind;
                else sum += other.far + (light.kind == 0 ? 0 : light.near - other.near + 20);
            }
        }
    }
    Out[lane] = sum;
}

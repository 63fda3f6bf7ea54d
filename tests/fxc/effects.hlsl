// What only the effects framework reads is passed over, and older names of types are known.
//@ fxc
//@ ConstantBuffer b0: f32 1 2 0 0   10 0 0 0  20
RWStructuredBuffer<float> Out : register(u0); //@ -> 2 20 4

float4 shade() : SV_Target { return 1; }

FLOAT start = {CompileShader(ps_4_0, shade())}, step_size;
InputPatch<float, 2> table;
String title = "a title";
string names[2] = {"one", "two"};
Texture3D volume = NULL;
sampler2D older;
struct { sampler state; Texture2D image; } pair = { sampler_state { Filter = POINT; }, NULL };

typedef DWORD precise;
precise twice(Vector value) { return 2 * value.x; }

fxgroup all { technique11 first { pass {} } }
TECHNIQUE second { pass {} }

[numthreads(1, 1, 1)]
void main() {
    Out[0] = step_size;
    Out[1] = table[1];
    Out[2] = twice(step_size);
}

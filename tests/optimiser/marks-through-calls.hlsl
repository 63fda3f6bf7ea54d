// A mark reaches a handle through memory and through a function that stays one. Other indices get none.
//@ targets spirv
//@ flags -fspv-target-env=vulkan1.2
//@ snapshot
Buffer<uint> Tables[8];
RWBuffer<uint> Out;
uint Fixed;
static uint kept;

[noinline] uint marked(uint x) { return kept = NonUniformResourceIndex(x); }
[noinline] uint read(uint at) { return Tables[at][0] + Tables[Fixed][1]; }

[numthreads(8, 1, 1)]
void main(uint lane : SV_GroupIndex) {
    uint returned = marked(lane), stored[8];
    stored[Fixed] = NonUniformResourceIndex(lane);
    Out[0] = Tables[returned][0];
    Out[1] = Tables[kept][0];
    Out[2] = Tables[stored[lane]][0];
    Out[3] = Tables[Fixed][0];
    Out[4] = read(NonUniformResourceIndex(lane));
}

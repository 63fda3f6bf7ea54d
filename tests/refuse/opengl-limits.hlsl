// The first declaration over each limit gets a warning, which does not fail a strict build. Unused ones do not count.
//@ targets glsl
//@ flags -WX

struct Scale { uint by; };
ConstantBuffer<Scale> unused;
ConstantBuffer<Scale> scales[14];
ConstantBuffer<Scale> extra_scale; // warning: H0622 more than 14 uniform blocks
ConstantBuffer<Scale> last_scale;
StructuredBuffer<uint> lists[15];
RWStructuredBuffer<uint> counted; // warning: H0622 more than 16 storage blocks
RWTexture2D<uint> layers[8];
RWBuffer<uint> extra_layer; // warning: H0622 more than 8 images

[numthreads(16, 1, 1)]
void main(uint i : SV_GroupIndex) {
    uint sum = scales[i].by + extra_scale.by + last_scale.by + lists[i][0];
    layers[i][uint2(0, 0)] = sum;
    extra_layer[counted.IncrementCounter()] = sum;
    counted[i] = sum;
}

RWStructuredBuffer<float> Out : register(u0);
ByteAddressBuffer raw : register(t0);
Texture2D<float> idle : register(t1);
Texture2D<float> unplaced;

[numthreads(1, 1, 1)]
void main(uint i : SV_GroupIndex) {
    half narrow = (half)Out[i];
    Out[0] = narrow * narrow + unplaced[i.xx];
}

[numthreads(1, 1, 1)]
void matrices() { Out[0] = raw.Load<float2x2>(0)[0][1]; }

[numthreads(1, 1, 1)]
void choice(uint i : SV_GroupIndex) { Out[0] = i > 1 ? 2 : 3; for (int j = 0; j < 2; j++) Out[0] += j; }

#if __SHADER_TARGET_MINOR >= 6
[numthreads(1, 1, 1)]
void heaps(uint i : SV_GroupIndex) {
    RWStructuredBuffer<float> counted = ResourceDescriptorHeap[i];
    SamplerState state = SamplerDescriptorHeap[i];
    counted[counted.IncrementCounter()] = unplaced.SampleLevel(state, 0, 0);
}

[numthreads(1, 1, 1)]
void indexed(uint i : SV_GroupIndex) {
    RWStructuredBuffer<float> numbers = ResourceDescriptorHeap[i];
    numbers[0] = 1;
}
#endif

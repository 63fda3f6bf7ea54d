cbuffer Sky : register(b0) {
    float3 zenith;
    float3 horizon;
    float fog_depth;
};

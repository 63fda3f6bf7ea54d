// A plane has the same slopes however they are taken, and a product shows which row and column a fine one uses.
//@ vs_6_0 vertex
//@ ps_6_0 pixel
//@ draw 3
//@ Texture2D<float4> o0: size=2x2 -> 1*16

RWStructuredBuffer<float> Out : register(u1); //@ -> ~0.01

static uint next = 0;
static bool isFirst;
void put(float value) { if (isFirst) Out[next] = value; next++; }

float4 vertex(uint id : SV_VertexID, out float2 uv : UV) : SV_Position {
    uv = float2(id & 1, id >> 1) * 2;
    return float4(uv.x * 2 - 1, 1 - uv.y * 2, 0, 1);
}

// The values are those of the top left pixel, where uv is 0.25.
float4 pixel(float4 at : SV_Position, float2 uv : UV) : SV_Target {
    isFirst = all(uv < 0.5);
    float plane = uv.x * 4 - uv.y * 6, product = uv.x * uv.y * 8;
    put(ddx(plane));            //@+ 2
    put(ddy(plane));            //@+ -3
    put(ddx_coarse(plane));     //@+ 2
    put(ddy_coarse(plane));     //@+ -3
    put(ddx_fine(product));     //@+ 1
    put(ddy_fine(product * 2)); //@+ 2
    put(fwidth(plane));         //@+ 5
    return 1;
}

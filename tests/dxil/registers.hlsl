// Only used resources take registers, and each takes the lowest ones that are free.
//@ targets dxil
//@ ps_6_0
//@ has !"Pair", i32 0, i32 2, i32 2
//@ has !"Single", i32 0, i32 0, i32 1
//@ lacks Unused
//@ lacks DeadComponent
//@ snapshot
Texture2D Unused;
Texture2D DeadComponent;
Texture2D Pair[2];
Texture2D Single;
Texture2D Fixed : register(t1);

float main(uint2 at : AT) : SV_Target {
    float2 both = float2(Pair[at.x][at].x, DeadComponent[at].x) * float2(Single[at].x, 2);
    return both.x + Fixed[at].x;
}

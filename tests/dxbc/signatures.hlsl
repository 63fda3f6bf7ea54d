// Direct3D 11 links stages by register, so each of these must be where FXC puts it.
//@ targets dxbc
//@ ps_5_0
//@ has A 0 xy 0 NONE float
//@ has B 0 xyz 1 NONE float
//@ has C 0 z 0 NONE float
//@ has D 0 x 2 NONE uint
//@ has E 0 x 3 NONE float
//@ has E 1 x 4 NONE float
//@ has SV_IsFrontFace 0 x 5 FFACE uint
float main(float2 a : A, float3 b : B, float c : C, uint d : D, float e[2] : E, bool front : SV_IsFrontFace)
    : SV_Target {
    return a.x + b.x + c + d + e[1] + front;
}

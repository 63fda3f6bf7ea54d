// An index that is plainly inside its array needs no check.
//@ targets metal
//@ ps_6_0
//@ lacks buffer sizes
cbuffer Lights { float4 colours[8]; uint count; };

float4 main(uint which : WHICH) : SV_Target {
    float4 sum = colours[which % 8] + colours[which & 7] + colours[min(which, 7)];
    for (int i = 0; i < 4; i++) sum += colours[2 * i + 1];
    for (uint j = 0; j < min(count, 8); j++) sum *= colours[j];
    return sum;
}

// Each varying takes four of Metal's 124 components.
//@ targets metal
//@ ps_6_0 fitting
//@ ps_6_0 excessive

float fitting(float parts[31] : PART) : SV_Target { return parts[0] + parts[30]; }

float excessive(float2 parts[16] : PART, float2 more[16] : MORE) : SV_Target { // error: H0605
    return parts[15].x + more[15].y;
}

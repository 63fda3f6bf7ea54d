//@ lib_6_3
//@ targets dxil
float elsewhere();
#define CALL elsewhere()
static float value = 1 + CALL + 2; // error: H0311 another library
export float get() { return value; }

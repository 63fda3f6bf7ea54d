// Validator 1.5 lays the parts out, and works the flags out, in its own way.
//@ targets dxil
//@ flags -validator-version 1.5
//@ vs_6_1 vertex
//@ hs_6_1 hull
//@ ds_6_1 domain
//@ gs_6_1 geometry
//@ ps_6_1 pixel
//@ ps_6_1 early
#include "stages-for-validators.hlsl"

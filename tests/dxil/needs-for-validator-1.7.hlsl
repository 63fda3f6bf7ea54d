// Validator 1.7 works a function's needs out in its own way.
//@ targets dxil
//@ flags -validator-version 1.7
//@ lib_6_3
//@ lib_6_7
#include "needs-of-exports.hlsl"

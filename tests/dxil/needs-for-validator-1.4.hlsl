// Validator 1.4 works a function's needs out in its own way.
//@ targets dxil
//@ flags -validator-version 1.4
//@ lib_6_3
//@ snapshot
#include "needs-of-exports.hlsl"

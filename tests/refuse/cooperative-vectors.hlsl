//@ targets dxil
//@ cs_6_10
#include <dx/linalg.h>

[numthreads(1, 1, 1)]
void main() {
    dx::linalg::MatrixRef<8, 16, 16, 0> weights; // error: H0005 cooperative vectors
}

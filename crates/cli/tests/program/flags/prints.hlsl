[numthreads(1, 1, 1)] void main(uint i : SV_GroupIndex) { assert(i > 0); }

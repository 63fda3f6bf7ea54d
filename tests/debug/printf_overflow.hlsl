// A buffer that is too small keeps whole messages, and says what is missing.
//@ flags -printf-register 7 0
//@ RWByteAddressBuffer u7: 0*9
[numthreads(1, 1, 1)]
void main() {
    for (uint i = 0; i < 4; i++) printf("trip %u", i);
    //@ prints trip 0
    //@ prints trip 1
    //@ prints (more was printed; a buffer of 52 bytes would hold it all)
}
//@ glsl snapshot

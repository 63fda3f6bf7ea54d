// The decoration that names a buffer's counter is valid whichever of the two is used first.
//@ targets spirv
//@ flags -fspv-reflect
//@ has %First CounterBuffer %counter_var_First
//@ has %Second CounterBuffer %counter_var_Second
//@ snapshot
RWStructuredBuffer<uint> First;
RWStructuredBuffer<uint> Second;

[numthreads(1, 1, 1)]
void main() {
    First[0] = 1;
    Second[Second.IncrementCounter()] = First.IncrementCounter();
}

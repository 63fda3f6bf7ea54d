// Hidden counters count, and each buffer has its own.
//@ snapshot

RWStructuredBuffer<uint> Counted : register(u0);   //@ 0*3 -> 7 8 0 counter=2
AppendStructuredBuffer<uint> Added : register(u1); //@ -> 5 _ _ counter=1

[numthreads(1, 1, 1)]
void main() {
    Counted[Counted.IncrementCounter()] = 7;
    Added.Append(5);
    Counted[Counted.IncrementCounter()] = 8;
}

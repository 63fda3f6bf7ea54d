// A `break` that nothing reaches does not lead to the end of a function.
//@ quiet
//@ wgsl snapshot

RWStructuredBuffer<int> Out : register(u0); //@ -> 111 222 232 232

int from_switch(uint i) {
    switch (i) {
    case 0:
        return 100;
        break;
    default:
        if (i == 1) return 200;
        else return 210;
        break;
    }
}

int from_loop(uint i) {
    while (true) {
        if (i == 0) return 10;
        return 20;
        break;
    }
}

int from_constant(uint i) {
    switch (1) {
    case 0: break;
    case 1: return i == 0 ? 1 : 2;
    }
}

[numthreads(4, 1, 1)]
void main(uint i : SV_GroupIndex) { Out[i] = from_switch(i) + from_loop(i) + from_constant(i); }

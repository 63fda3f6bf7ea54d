// Unlike an increment, a decrement gives the new count.

RWStructuredBuffer<uint> Stack : register(u1); //@ counter=2  20 21 22 -> counter=1  20 21 22
RWStructuredBuffer<uint> Out : register(u0); //@ ->

static uint next = 0;
void put(uint value) { Out[next++] = value; }

[numthreads(1, 1, 1)]
void main() {
    put(Stack[Stack.DecrementCounter()]); //@+ 21
}

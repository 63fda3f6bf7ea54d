#version 460
// storage_block(0) Out_block: register(u0)

layout(local_size_x = 1) in;

layout(std430, binding = 0) buffer Out_block { int Out[]; };
int shared_value = 1;

struct Counter {
    int count;
};

int pick(int x) {
    return 1;
}

void store_Out(uint index, int value) {
    if (index < uint(Out.length())) {
        Out[index] = value;
    }
}

int pick_1(float x) {
    return 2;
}

int pick_2(vec2 x, int extra) {
    return extra;
}

int copies(inout int x) {
    x = 2;
    return shared_value;
}

void number(inout ivec2 pair) {
    pair = ivec2(10, 20);
}

void main() {
    store_Out(0u, pick(1));
    store_Out(1u, pick_1(1.0));
    store_Out(2u, pick_2(vec2(1.0, 2.0), 3));
    int shared_value_value = shared_value;
    int copies_result = copies(shared_value_value);
    shared_value = shared_value_value;
    store_Out(3u, copies_result);
    ivec2 t = ivec2(0);
    number(t);
    store_Out(4u, t.y);
    store_Out(5u, t.x);
    store_Out(6u, shared_value);
    Counter counters[2] = Counter[2](Counter(0), Counter(4));
    int t_1 = shared_value - 1;
    counters[t_1].count = counters[t_1].count + 5;
    store_Out(7u, counters[1].count);
}

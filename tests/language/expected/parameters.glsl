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
    int pick_result = pick(1);
    if (0u < uint(Out.length())) {
        Out[0] = pick_result;
    }
    int pick_result_1 = pick_1(1.0);
    if (1u < uint(Out.length())) {
        Out[1] = pick_result_1;
    }
    int pick_result_2 = pick_2(vec2(1.0, 2.0), 3);
    if (2u < uint(Out.length())) {
        Out[2] = pick_result_2;
    }
    int shared_value_value = shared_value;
    int copies_result = copies(shared_value_value);
    shared_value = shared_value_value;
    if (3u < uint(Out.length())) {
        Out[3] = copies_result;
    }
    ivec2 t = ivec2(0);
    number(t);
    if (4u < uint(Out.length())) {
        Out[4] = t.y;
    }
    if (5u < uint(Out.length())) {
        Out[5] = t.x;
    }
    int shared_value_value_1 = shared_value;
    if (6u < uint(Out.length())) {
        Out[6] = shared_value_value_1;
    }
    Counter counters[2] = Counter[2](Counter(0), Counter(4));
    int t_1 = shared_value - 1;
    counters[t_1].count = counters[t_1].count + 5;
    int count_value = counters[1].count;
    if (7u < uint(Out.length())) {
        Out[7] = count_value;
    }
}

#version 460
// storage_block(1) In_block: register(t0)
// storage_block(0) Out_block: register(u0)

layout(local_size_x = 1) in;

struct anon_1 {
    float far;
};

struct anon {
    float near;
    anon_1 anon1;
};

struct Light {
    float power;
    anon anon1;
};

struct anon_2 {
    float angle;
};

struct Spot {
    Light base;
    anon_2 anon1;
};

layout(std430, binding = 1) readonly buffer In_block { Spot In[]; };
layout(std430, binding = 0) buffer Out_block { float Out[]; };

void store_Out(uint index, float value) {
    if (index < uint(Out.length())) {
        Out[index] = value;
    }
}

float reach(Light self) {
    return self.anon1.anon1.far - self.anon1.near;
}

void main() {
    bool is_in_In = 0u < uint(In.length());
    store_Out(0u, is_in_In ? In[0].base.power : 0.0);
    Light t = Light(0.0, anon(0.0, anon_1(0.0)));
    if (is_in_In) {
        t = In[0].base;
    }
    Light t_1 = t;
    store_Out(1u, reach(t));
    store_Out(2u, is_in_In ? In[0].anon1.angle : 0.0);
    store_Out(3u, t_1.anon1.anon1.far + 1.0);
}

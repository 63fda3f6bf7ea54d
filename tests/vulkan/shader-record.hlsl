//@ targets spirv
//@ lib_6_3
//@ trace 2
//@ push 40 2
//@ snapshot
RWStructuredBuffer<uint> Out : register(u0); //@ -> 40 42

struct Record {
    uint first, step;
};

[[vk::shader_record_ext]] ConstantBuffer<Record> record;

[shader("raygeneration")]
void generate() {
    Out[DispatchRaysIndex().x] = record.first + record.step * DispatchRaysIndex().x;
}

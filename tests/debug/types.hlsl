// Debug information gives each type its size and each member its place, in bits.
//@ targets spirv dxil
//@ spirv flags -fspv-debug=vulkan
//@ spirv snapshot
//@ dxil flags -Zi -Qembed_debug
//@ dxil has name: "Body" ... size: 576, align: 64
//@ dxil has name: "place" ... size: 128, align: 64, offset: 64,
//@ dxil has name: "_21" ... size: 32, align: 32, offset: 96,
//@ dxil has name: "vector<int, 3>", file: ... size: 96, align: 32
//@ dxil has name: "z" ... offset: 64,
//@ dxil has tag: DW_TAG_array_type, baseType: ... size: 1280, align: 32
//@ dxil has name: "double", size: 64, align: 64
//@ dxil has tag: DW_TAG_arg_variable, name: "lane", arg: 1,
//@ dxil has tag: DW_TAG_auto_variable, name: "body"
//@ dxil has dbg.value(metadata i32 % ... var:"lane" !DIExpression()
//@ dxil has dbg.declare(metadata [40 x float]* ... var:"table" !DIExpression()
//@ dxil has dbg.value(metadata float % ... var:"body" !DIExpression(DW_OP_bit_piece, 352, 32)
//@ dxil has dbg.value(metadata i32 % ... var:"body" !DIExpression(DW_OP_bit_piece, 512, 32)
//@ dxil has fmul ... line:30 col:34
//@ dxil has DILocation(line: 30, column: 34, ... inlinedAt:
RWBuffer<float> Out : register(u0);

struct Body {
    float mass;
    double2 place;
    row_major float2x3 turn;
    int3 steps[2];
};

float weigh(Body given) { return given.mass * given.turn[1][2]; }

[numthreads(2, 1, 1)]
void main(uint lane : SV_GroupIndex) {
    float table[40];
    table[lane] = 5;
    Body body = (Body)0;
    body.mass = table[1];
    body.turn[1][2] = Out[1];
    body.steps[1].y = lane;
    float2 pair = sin(float2(lane, body.mass));
    Out[lane] = weigh(body) + body.steps[1].y + pair.y * pair.x;
}

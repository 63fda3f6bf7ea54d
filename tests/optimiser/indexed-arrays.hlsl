// What a computed index makes of an array: selections, a shared table, the buffer's own memory, or a variable.
//@ metal flags -msl-no-bounds-checks
//@ metal snapshot
struct Pair { uint first, second; };
struct Mixed { uint written[5]; uint fixed[6]; uint plain; };
struct Row { uint items[5]; };
StructuredBuffer<uint> In : register(t0);    //@ 1 4
RWStructuredBuffer<Row> Rows : register(u1); //@ 0..5 -> 0 1 2 3 9
RWStructuredBuffer<uint> Out : register(u0); //@ -> 4 4 1 4 5 3 5 50 4 9 12

[numthreads(1, 1, 1)]
void main() {
    uint one = In[0], four = In[1];
    uint numbers[3] = { one, four, 7 };
    uint2 vectors[2] = { uint2(0, one), uint2(0, four) };
    Pair lone[1] = { one, four }, pairs[2] = { one, one, four, four };
    Out[0] = numbers[one], Out[1] = vectors[one].y, Out[2] = lone[one - 1].first, Out[3] = pairs[one].second;

    uint odd[5] = { 1, 3, 5, 7, 5 }, same[5] = { 1, 3, 5, 7, 5 }, tens[5] = { 10, 20, 30, 40, 50 };
    Out[4] = odd[four], Out[5] = same[one], Out[6] = odd[one + 1], Out[7] = tens[four];

    Row before = Rows[0];
    Rows[0].items[four] = 9;
    Row after = Rows[0];
    Out[8] = before.items[four], Out[9] = after.items[four];

    Mixed mixed = (Mixed)0;
    mixed.written[one] = 3, mixed.fixed[2] = four, mixed.plain = 5;
    Out[10] = mixed.written[four - 3] + mixed.fixed[2] + mixed.plain;
}

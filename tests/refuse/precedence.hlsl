// Operators and statements that may not group as they seem to. What a macro hides gets no warning, as in DXC.
//@ ps_6_0
//@ spirv glsl snapshot

#define EITHER(a, b, c) a || b && c
#define SAME(a) a
#define LOG(a)
#define IS_ONE(a) (a == 1)
static const bool ALWAYS = true;

float main(int k : K, uint u : U, bool b : B, uint2 v : V) : SV_Target {
    float sum = u & 1 == 0;   // warning: H0422 '==' is computed before '&'
    sum += k + (u > 1) ? 1 : 2; // warning: H0422 '?:'
    sum += k || u && b;       // warning: H0423
    sum += k & 1 | 2;         // warning: H0424
    sum += u << k + 1;        // warning: H0425
    if (k = u) sum++;         // warning: H0422 assigns
    if ((k == 1)) sum++;      // warning: H0426
    if (k) if (u) sum++; else sum--; // warning: H0204
    if (b);                   // warning: H0205
    for (; k > 9; k--); { sum++; } // warning: H0205
    sum += k++ + k;           // warning: H0428
    k == 1;                   // warning: H0427
    saturate(sum);            // warning: H0413
    switch (b) { case 0: sum++; } // warning: H0431
    uint low = 0x100000001;   // warning: H0430 becomes 1
    min16float small = sum * 2; // warning: H0412
    sum += 1e-60f;            // warning: H0429

    sum += (u & 1) == 0 || (k && b);
    sum += u == 1 & k == 2;
    sum += EITHER(k, u, b);
    sum += SAME(k || u && b);
    sum += ALWAYS && k || b;
    sum += (v << k + 1).x;
    if ((k = u)) sum++;
    if (IS_ONE(k)) sum++;
    if (b) LOG(sum);
    sum += k++ > 0 && k > 1;
    k = k + 1;
    return sum + low + small;
}

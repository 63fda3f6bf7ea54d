// Locals and `out` parameters that are read before they are set.
//@ ps_6_0
//@ dxil dxbc metal wgsl snapshot

void never(out float y) {}                             // warning: H0421 'y' is not set
void early(out float y, bool b) { if (b) return; y = 1; } // warning: H0421
void skipped(out float y, bool b) { if (b) y = 1; }    // warning: H0421 on every path
void both(out float y, bool b) { if (b) y = 1; else y = 2; }
void either(out float y, bool b) { if (b) y = 1; if (!b) y = 2; }
void fill(inout float y) { y = 1; }
struct Counter { int n; void start() { n = 0; } static int first() { return 1; } };

float4 main(float4 x : X, int k : K) : SV_Target {
    float sum;
    for (int i = 0; i < k; i++) sum += x[i & 3];       // warning: H0419 'sum'
    float own = own + 1;                               // warning: H0420
    float4 colour;
    colour.rgb = x.rgb;
    x.xy += colour.rg;
    x += colour;                                       // warning: H0419 'colour.w'

    float last, filled, maybe;
    for (int j = 0; j < k; j++) {
        if (j > 0) x.x += last;
        last = j;
    }
    fill(filled);
    if (k > 0) maybe = 1;
    Counter counter, other;
    counter.start();
    return x + sum + own + filled + maybe + counter.n + other.first();
}

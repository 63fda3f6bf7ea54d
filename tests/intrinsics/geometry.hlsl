// Functions of whole vectors and matrices.

StructuredBuffer<float4> In : register(t0); //@ 1 2 -2 4   3 -1 0.5 2   0 0.6 0.8 5   2 0 1 -3
RWStructuredBuffer<float> Out : register(u0); //@ -> ~0.001

static uint next = 0;
void put(float value) { Out[next++] = value; }
void put(float3 v) { put(v.x); put(v.y); put(v.z); }
void put(float4 v) { put(v.xyz); put(v.w); }

[numthreads(1, 1, 1)]
void main() {
    float4 a = In[0], b = In[1], c = In[2], d = In[3];
    float3 normal = c.xyz;
    put(dot(a, b));                                  //@+ 8
    put(length(a));                                  //@+ 5
    put(length(a.z));                                //@+ 2
    put(distance(a, b));                             //@+ 4.82183
    put(normalize(a));                               //@+ 0.2 0.4 -0.4 0.8
    put(cross(a.xyz, b.xyz));                        //@+ -1 -6.5 -7
    put(dst(a, b));                                  //@+ 1 -2 -2 2
    put(faceforward(a.xyz, b.xyz, normal));          //@+ 1 2 -2
    put(faceforward(a.xyz, -b.xyz, normal));         //@+ -1 -2 2
    put(reflect(a.xyz, normal));                     //@+ 1 2.48 -1.36
    put(refract(a.xyz / 3, normal, b.z));            //@+ 0.166667 -0.147819 -0.97487
    put(refract(a.xyz / 3, normal, b.w));            //@+ 0 0 0
    put(lit(c.y, c.z, b.x));                         //@+ 1 0.6 0.512 1
    put(lit(b.y, c.z, b.x));                         //@+ 1 0 0 1
    put(lit(c.y, b.y, b.w));                         //@+ 1 0.6 0 1
    put(determinant(float2x2(a)));                   //@+ 8
    put(determinant(float3x3(a.xyz, b.xyz, c.xyz))); //@+ -9.5
    put(determinant(float4x4(a, b, c, d)));          //@+ 87.5
    put(transpose(float3x4(a, b, c))[3]);            //@+ 4 2 5
    put(mul(float3x4(a, b, c), d));                  //@+ -12 0.5 -14.2
}

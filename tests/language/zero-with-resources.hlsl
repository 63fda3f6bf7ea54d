// A number cast to a struct fills its data, and leaves its resources to be assigned.

StructuredBuffer<float> In : register(t1);    //@ 5 6 7
RWStructuredBuffer<float> Out : register(u0); //@ -> 5 7

struct View { uint first; StructuredBuffer<float> data; };
struct Views { View views[2]; uint step; };

[numthreads(1, 1, 1)]
void main() {
    View view = (View)0;
    view.data = In;
    Out[0] = view.data[view.first];
    Views all = (Views)1;
    all.views[1].data = In;
    Out[1] = all.views[1].data[all.views[1].first + all.step];
}

// A label may stand in a branch or a loop inside its switch.
StructuredBuffer<int> In : register(t0);     //@ 0 1 2 3 4 5 6
RWStructuredBuffer<int> Out : register(u0);  //@ -> 1124 124 24 34 4 -1 5
RWStructuredBuffer<int> Trips : register(u1); //@ -> 123 3 23 123 3123 23123 123123
RWStructuredBuffer<int> Loops : register(u2); //@ -> 12121 2121 0 78 8 0 0

int branches(int choice) {
    int path = 0;
    switch (choice) {
    case 0:
        path = 1;
        if (choice == 0) {
        case 1:
            path = path * 10 + 1;
        case 2:
            path = path * 10 + 2;
        } else {
        case 3:
            path = 3;
        }
    case 4:
        path = path * 10 + 4;
        break;
        if (false) {
        default:
            return -1;
        }
    case 6:
        path = 5;
    }
    return path;
}

int unrolled(int count) {
    int path = 0, trips = (count + 2) / 3;
    switch (count % 3) {
    case 0: do { path = path * 10 + 1;
    case 2:      path = path * 10 + 2;
    case 1:      path = path * 10 + 3;
            } while (--trips > 0);
    }
    return path;
}

// `break` and `continue` belong to the loop, whose test is not made on the way in.
int loops(int choice) {
    int path = 0, i = 0;
    switch (choice) {
    case 0:
        for (; i < 9; ++i) {
            path = path * 10 + 1;
            if (i == 2) break;
        case 1:
            path = path * 10 + 2;
            continue;
        }
        break;
    case 3:
        path = 7;
        i = -1;
        while (i < 0) {
        case 4:
            path = path * 10 + 8;
            ++i;
        }
    }
    return path;
}

[numthreads(7, 1, 1)]
void main(uint lane : SV_GroupIndex) {
    Out[lane] = branches(In[lane]);
    Trips[lane] = unrolled(In[lane]);
    Loops[lane] = loops(In[lane]);
}

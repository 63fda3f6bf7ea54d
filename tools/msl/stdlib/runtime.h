// What a kernel calls in ../runtime. Both sides include this file.

enum { __SIMD_WIDTH = 8, __EXCHANGE_BYTES = 32 };

// An image with its mip levels, or a typed buffer as an image of one row.
struct __image;

// The enumerations are numbered as in sampler.h.
struct __sampler_state {
    unsigned char pixel_coordinates = 0, border = 0, compare = 0, reduction = 0;
    unsigned char magnify = 0, minify = 0, mip = 0;
    unsigned char address[3] = {};
    float min_lod = 0, max_lod = __FLT_MAX__, lod_bias = 0;
};

struct __position { unsigned x, y, z, level; };

struct __lookup {
    float at[3], lod;
    unsigned layer;
    int offset[3];
    bool compares;
    float reference;
};

// Each channel is a float's bits or an extended integer, by the image's format.
struct __texel { unsigned long channel[4]; };

extern "C" {

// Waits for the lanes that can still reach this call, then gives each one's bytes to all of them.
// Returns the mask of those lanes.
unsigned __msl_exchange(const void* mine, unsigned size, void* all);
void __msl_enter();
void __msl_leave();
void __msl_at(unsigned line);
void __msl_end_of_iteration(unsigned line);
void __msl_yield();
// Makes this thread's writes to textures happen.
void __msl_fence();
void __msl_barrier();
// This thread's coordinates: its position in the group, the group's position, the group's size
// and the number of groups.
const unsigned* __msl_coordinates();
unsigned __msl_thread_index();
bool* __msl_discarded();
bool* __msl_helper();
void* __msl_threadgroup_variable(unsigned number, unsigned long size);

unsigned __msl_image_size(const __image*, unsigned axis, unsigned level);
unsigned __msl_image_faces(const __image*);
unsigned __msl_image_levels(const __image*);
void __msl_image_write_later(const __image*, __position, const __texel*);
bool __msl_image_read(const __image*, __position, __texel*);
void __msl_image_write(const __image*, __position, const __texel*);
void __msl_image_sample(const __image*, const __sampler_state*, const __lookup*, __texel*);
void __msl_image_gather(const __image*, const __sampler_state*, const __lookup*, unsigned channel,
                        __texel*);
}

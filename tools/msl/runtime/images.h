// Images: reading, writing and filtering.

#include <array>
#include <cmath>
#include <cstring>

// Levels lie one after another, the largest first, each with all of its layers.
struct __image {
    char* data;
    // The scalar's code in Python's `struct` module.
    char code;
    unsigned scalar_bytes, channels, extent[3], levels;
    // The third axis counts layers, or their faces, unless the image is a volume.
    bool is_volume, is_cube;

    bool is_float() const { return code == 'e' || code == 'f'; }
    unsigned size(unsigned axis, unsigned level) const {
        return axis == 2 && !is_volume ? extent[2] : std::max(extent[axis] >> level, 1u);
    }

    // Null outside the image.
    char* texel(__position at) const {
        if (at.level >= levels || at.x >= size(0, at.level) || at.y >= size(1, at.level) || at.z >= size(2, at.level))
            return nullptr;
        size_t index = (at.z * size(1, at.level) + at.y) * size(0, at.level) + at.x;
        for (unsigned level = 0; level < at.level; level++) index += size(0, level) * size(1, level) * size(2, level);
        return data + index * channels * scalar_bytes;
    }
};

namespace {

float as_float(unsigned long bits) { return __builtin_bit_cast(float, unsigned(bits)); }
unsigned long as_bits(float value) { return __builtin_bit_cast(unsigned, value); }

// A coordinate outside the image after this reads as zero, which is the border.
int address(int at, int size, unsigned mode) {
    const int mirrored = at < 0 ? -1 - at : at;
    switch (mode) {
    case 0: return std::clamp(at, 0, size - 1);
    case 1: return (at % size + size) % size;
    case 2: return mirrored / size % 2 ? size - 1 - mirrored % size : mirrored % size;
    case 5: return std::min(mirrored, size - 1);
    default: return at;
    }
}

// Turns a direction into a place on a face. Filtering stays on that face.
__lookup flattened(const __image* image, __lookup lookup) {
    const unsigned faces = image->is_cube ? 6 : 1;
    lookup.layer = std::min(lookup.layer, image->extent[2] / faces - 1) * faces;
    if (!image->is_cube) return lookup;
    const float x = lookup.at[0], y = lookup.at[1], z = lookup.at[2];
    const float major[] = {x, -x, y, -y, z, -z}, right[] = {-z, z, x, x, x, -x}, down[] = {-y, -y, z, -z, -y, -y};
    const int face = std::max_element(major, major + 6) - major;
    lookup.layer += face;
    lookup.at[0] = (right[face] / major[face] + 1) / 2, lookup.at[1] = (down[face] / major[face] + 1) / 2;
    return lookup;
}

__texel fetch(const __image* image, const __sampler_state* state, const __lookup* lookup, std::array<int, 3> at,
              unsigned level) {
    for (int axis = 0; axis < 3; axis++)
        at[axis] = address(at[axis] + lookup->offset[axis], image->size(axis, level), image->is_cube ? 0 : state->address[axis]);
    __texel texel;
    __msl_image_read(image, {unsigned(at[0]), unsigned(at[1]), image->is_volume ? at[2] : lookup->layer, level}, &texel);
    if (lookup->compares) {
        // The bits of a comparison stand for less, equal and greater.
        const float depth = as_float(texel.channel[0]);
        const unsigned outcome = lookup->reference < depth ? 1 : lookup->reference == depth ? 2 : 4;
        texel.channel[0] = as_bits((state->compare & outcome) != 0);
    }
    return texel;
}

__texel mix(__texel a, __texel b, float weight) {
    for (int i = 0; i < 4; i++)
        a.channel[i] = as_bits(as_float(a.channel[i]) * (1 - weight) + as_float(b.channel[i]) * weight);
    return a;
}

__texel filter(const __image* image, const __sampler_state* state, const __lookup* lookup, unsigned level, bool linear) {
    float at[3];
    for (int axis = 0; axis < 3; axis++) at[axis] = lookup->at[axis] * image->size(axis, level) - 0.5f * linear;
    const int x = std::floor(at[0]), y = std::floor(at[1]), z = std::floor(at[2]);
    const auto one = [&](int i, int j, int k) { return fetch(image, state, lookup, {x + i, y + j, z + k}, level); };
    const auto row = [&](int j, int k) { return mix(one(0, j, k), one(1, j, k), at[0] - x); };
    const auto plane = [&](int k) { return mix(row(0, k), row(1, k), at[1] - y); };
    return !linear ? one(0, 0, 0) : image->is_volume ? mix(plane(0), plane(1), at[2] - z) : plane(0);
}

}  // namespace

extern "C" {

unsigned __msl_image_size(const __image* image, unsigned axis, unsigned level) { return image->size(axis, level); }
unsigned __msl_image_faces(const __image* image) { return image->is_cube ? 6 : 1; }
unsigned __msl_image_levels(const __image* image) { return image->levels; }

// Says whether the texel exists.
bool __msl_image_read(const __image* image, __position at, __texel* texel) {
    const char* from = image->texel(at);
    *texel = {{0, 0, 0, !from ? 0 : image->is_float() ? as_bits(1) : 1}};
    for (unsigned i = 0; from && i < image->channels; i++, from += image->scalar_bytes) {
        unsigned long bits = 0;
        std::memcpy(&bits, from, image->scalar_bytes);
        if (image->code == 'e') bits = as_bits(__builtin_bit_cast(_Float16, (unsigned short)bits));
        texel->channel[i] = image->code == 'h' ? long(short(bits)) : bits;
    }
    return from;
}

void __msl_image_write(const __image* image, __position at, const __texel* texel) {
    char* to = image->texel(at);
    for (unsigned i = 0; to && i < image->channels; i++, to += image->scalar_bytes) {
        unsigned long bits = texel->channel[i];
        if (image->code == 'e') bits = __builtin_bit_cast(unsigned short, _Float16(as_float(bits)));
        std::memcpy(to, &bits, image->scalar_bytes);
    }
}

void __msl_image_sample(const __image* image, const __sampler_state* state, const __lookup* given, __texel* texel) {
    const __lookup flat = flattened(image, *given), *lookup = &flat;
    const float wanted = std::clamp(lookup->lod + state->lod_bias, state->min_lod, state->max_lod);
    const float lod = std::clamp(wanted, 0.0f, image->levels - 1.0f);
    const bool linear = wanted > 0 ? state->minify : state->magnify, between = state->mip == 2 && lod != std::floor(lod);
    *texel = filter(image, state, lookup, between ? lod : std::ceil(lod - 0.5f), linear);
    if (between) *texel = mix(*texel, filter(image, state, lookup, lod + 1, linear), lod - std::floor(lod));
}

void __msl_image_gather(const __image* image, const __sampler_state* state, const __lookup* given, unsigned channel,
                        __texel* texel) {
    const __lookup flat = flattened(image, *given), *lookup = &flat;
    const int x = std::floor(lookup->at[0] * image->extent[0] - 0.5f), y = std::floor(lookup->at[1] * image->extent[1] - 0.5f);
    const int corners[4][2] = {{0, 1}, {1, 1}, {1, 0}, {0, 0}};
    for (int i = 0; i < 4; i++)
        texel->channel[i] = fetch(image, state, lookup, {x + corners[i][0], y + corners[i][1], 0}, 0).channel[channel];
}
}

// entry: compute main
// threads: 1 x 1 x 1
// texture(0, 100) Line: register(t0)
// texture(0, 101) Lines: register(t1)
// texture(0, 102) Plane: register(t2)
// texture(0, 103) Planes: register(t3)
// texture(0, 104) Volume: register(t4)
// texture(0, 105) Cube: register(t5)
// texture(0, 106) Cubes: register(t6)
// sampler(0, 300) Point: register(s0)
// storage_texture(0, 401) Written: register(u1)
// storage(0, 400) Out: register(u0)

@group(0) @binding(100) var Line: texture_2d<f32>;
@group(0) @binding(101) var Lines: texture_2d_array<u32>;
@group(0) @binding(102) var Plane: texture_2d<i32>;
@group(0) @binding(103) var Planes: texture_2d_array<f32>;
@group(0) @binding(104) var Volume: texture_3d<f32>;
@group(0) @binding(105) var Cube: texture_cube<f32>;
@group(0) @binding(106) var Cubes: texture_cube_array<f32>;
@group(0) @binding(300) var Point: sampler;
@group(0) @binding(401) var Written: texture_storage_3d<r32float, write>;
@group(0) @binding(400) var<storage, read_write> Out: array<f32>;

fn store_Out(index: u32, value: f32) {
    if (index < arrayLength(&Out)) {
        Out[index] = value;
    }
}

@compute @workgroup_size(1, 1, 1)
fn main() {
    let Line_texel = select(0.0, textureLoad(Line, vec2u(1u, 0u), 1u).x, 1u < textureNumLevels(Line) && all(vec2u(1u, 0u) < textureDimensions(Line, 1u)));
    store_Out(0u, Line_texel);
    store_Out(1u, f32(select(0u, textureLoad(Lines, vec3u(1u, 0u, 2u).xy, vec3u(1u, 0u, 2u).z, 0).x, all(vec3u(1u, 0u, 2u) < vec3u(textureDimensions(Lines), textureNumLayers(Lines))))));
    store_Out(2u, f32(select(vec2i(), textureLoad(Plane, vec2u(0u, 1u), 0).xy, all(vec2u(0u, 1u) < textureDimensions(Plane))).y));
    let Planes_texel = select(0.0, textureLoad(Planes, vec3u(0u, 0u, 1u).xy, vec3u(0u, 0u, 1u).z, 1u).x, 1u < textureNumLevels(Planes) && all(vec3u(0u, 0u, 1u) < vec3u(textureDimensions(Planes, 1u), textureNumLayers(Planes))));
    store_Out(3u, Planes_texel);
    store_Out(4u, select(0.0, textureLoad(Volume, vec3u(1u, 0u, 1u), 0).x, all(vec3u(1u, 0u, 1u) < textureDimensions(Volume))));
    store_Out(5u, textureSampleLevel(Cube, Point, vec3f(0.0, -1.0, 0.0), 0.0).x);
    store_Out(6u, textureSampleLevel(Cubes, Point, vec4f(0.0, 0.0, 1.0, 1.0).xyz, i32(round(vec4f(0.0, 0.0, 1.0, 1.0).w)), 0.0).x);
    if (all(vec3u(0u, 0u, 1u) < textureDimensions(Written))) {
        textureStore(Written, vec3u(0u, 0u, 1u), vec4f(9.0));
    }
}

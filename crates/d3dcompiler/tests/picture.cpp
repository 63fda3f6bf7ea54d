// Draws picture.hlsl on Direct3D 11 with the shaders of two compilers, and compares the pictures. Each stage of the
// second is also tried alone among those of the first, so that their signatures must link.
//
//   picture REFERENCE.dll OTHER.dll picture.hlsl

#include <d3d11.h>
#include <d3dcompiler.h>

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <set>
#include <vector>

#define CHECK(call) (FAILED(call) ? fail(#call) : void())

enum Stage { COMPUTE, VERTEX, HULL, EVALUATION, GEOMETRY, PIXEL, STAGES };
const char *const ENTRIES[STAGES][2] = {{"paint", "cs_5_0"}, {"corner", "vs_5_0"}, {"spread", "hs_5_0"},
                                        {"raise", "ds_5_0"}, {"repeat", "gs_5_0"}, {"shade", "ps_5_0"}};
const UINT WIDTH = 128, TILE = 16;

using Shaders = std::array<ID3DBlob *, STAGES>;
using Picture = std::vector<uint32_t>;

ID3D11Device *device;
ID3D11DeviceContext *context;

void fail(const char *what) {
    fprintf(stderr, "failed: %s\n", what);
    exit(1);
}

Shaders compile(const wchar_t *library, const wchar_t *source) {
    auto from_file = (decltype(&D3DCompileFromFile))(void *)GetProcAddress(LoadLibraryW(library), "D3DCompileFromFile");
    if (!from_file) fail("loading a compiler");
    Shaders shaders;
    for (int stage = 0; stage < STAGES; stage++) {
        ID3DBlob *messages = nullptr;
        if (FAILED(from_file(source, nullptr, nullptr, ENTRIES[stage][0], ENTRIES[stage][1], 0, 0, &shaders[stage], &messages)))
            fail(messages ? (const char *)messages->GetBufferPointer() : "reading the source");
    }
    return shaders;
}

ID3D11Texture2D *texture(UINT size, UINT binding) {
    D3D11_TEXTURE2D_DESC it = {size, size, 1, 1, DXGI_FORMAT_R8G8B8A8_UNORM, {1, 0}, D3D11_USAGE_DEFAULT, binding};
    if (!binding) it.Usage = D3D11_USAGE_STAGING, it.CPUAccessFlags = D3D11_CPU_ACCESS_READ;
    ID3D11Texture2D *made;
    CHECK(device->CreateTexture2D(&it, nullptr, &made));
    return made;
}

ID3D11Buffer *buffer(const std::vector<float> &numbers, UINT binding) {
    D3D11_BUFFER_DESC it = {UINT(4 * numbers.size()), D3D11_USAGE_DEFAULT, binding};
    D3D11_SUBRESOURCE_DATA data = {numbers.data()};
    ID3D11Buffer *made;
    CHECK(device->CreateBuffer(&it, &data, &made));
    return made;
}

void set_shaders(const Shaders &shaders) {
#define SET(stage, Name, prefix)                                                                                    \
    ID3D11##Name##Shader *prefix;                                                                                   \
    CHECK(device->Create##Name##Shader(shaders[stage]->GetBufferPointer(), shaders[stage]->GetBufferSize(), 0, &prefix)); \
    context->prefix##SetShader(prefix, nullptr, 0);
    SET(COMPUTE, Compute, CS) SET(VERTEX, Vertex, VS) SET(HULL, Hull, HS)
    SET(EVALUATION, Domain, DS) SET(GEOMETRY, Geometry, GS) SET(PIXEL, Pixel, PS)

    D3D11_INPUT_ELEMENT_DESC position = {"POSITION", 0, DXGI_FORMAT_R32G32_FLOAT};
    ID3D11InputLayout *layout;
    CHECK(device->CreateInputLayout(&position, 1, shaders[VERTEX]->GetBufferPointer(), shaders[VERTEX]->GetBufferSize(), &layout));
    context->IASetInputLayout(layout);
}

void paint_pattern() {
    auto pattern = texture(TILE, D3D11_BIND_UNORDERED_ACCESS | D3D11_BIND_SHADER_RESOURCE);
    ID3D11UnorderedAccessView *canvas, *none = nullptr;
    CHECK(device->CreateUnorderedAccessView(pattern, nullptr, &canvas));
    context->CSSetUnorderedAccessViews(0, 1, &canvas, nullptr);
    context->Dispatch(TILE / 8, TILE / 8, 1);
    context->CSSetUnorderedAccessViews(0, 1, &none, nullptr);

    ID3D11ShaderResourceView *view;
    CHECK(device->CreateShaderResourceView(pattern, nullptr, &view));
    context->PSSetShaderResources(0, 1, &view);
    auto wrap = D3D11_TEXTURE_ADDRESS_WRAP;
    D3D11_SAMPLER_DESC smooth = {D3D11_FILTER_MIN_MAG_MIP_LINEAR, wrap, wrap, wrap, 0, 1, D3D11_COMPARISON_NEVER};
    ID3D11SamplerState *sampler;
    CHECK(device->CreateSamplerState(&smooth, &sampler));
    context->PSSetSamplers(0, 1, &sampler);
}

void set_scene() {
    auto scene = buffer({0.75, 0, 0, 0, 0, 1, 0, 0, 0.125, 0.5, 0.5, 0, 0, -0.125, 0.25, 1, 0.48, 0.6, 0.64, 8}, D3D11_BIND_CONSTANT_BUFFER);
    context->HSSetConstantBuffers(0, 1, &scene);
    context->DSSetConstantBuffers(0, 1, &scene);
    context->PSSetConstantBuffers(0, 1, &scene);
    auto corners = buffer({-0.5, -0.5, 0.5, -0.5, -0.5, 0.5, 0.5, 0.5}, D3D11_BIND_VERTEX_BUFFER);
    UINT stride = 8, offset = 0;
    context->IASetVertexBuffers(0, 1, &corners, &stride, &offset);
    context->IASetPrimitiveTopology(D3D11_PRIMITIVE_TOPOLOGY_4_CONTROL_POINT_PATCHLIST);

    D3D11_RASTERIZER_DESC both_sides = {D3D11_FILL_SOLID, D3D11_CULL_NONE};
    ID3D11RasterizerState *state;
    CHECK(device->CreateRasterizerState(&both_sides, &state));
    context->RSSetState(state);
    D3D11_VIEWPORT viewport = {0, 0, WIDTH, WIDTH, 0, 1};
    context->RSSetViewports(1, &viewport);
}

Picture draw(const Shaders &shaders) {
    set_shaders(shaders);
    paint_pattern();
    auto target = texture(WIDTH, D3D11_BIND_RENDER_TARGET), copy = texture(WIDTH, 0);
    ID3D11RenderTargetView *view;
    CHECK(device->CreateRenderTargetView(target, nullptr, &view));
    const float black[4] = {};
    context->ClearRenderTargetView(view, black);
    context->OMSetRenderTargets(1, &view, nullptr);
    context->Draw(4, 0);

    context->CopyResource(copy, target);
    D3D11_MAPPED_SUBRESOURCE mapped;
    CHECK(context->Map(copy, 0, D3D11_MAP_READ, 0, &mapped));
    Picture picture;
    for (UINT y = 0; y < WIDTH; y++) {
        auto row = (const uint32_t *)((const char *)mapped.pData + y * mapped.RowPitch);
        picture.insert(picture.end(), row, row + WIDTH);
    }
    context->Unmap(copy, 0);
    return picture;
}

// The compilers may round a sum in another order, which can move a channel by one step.
bool agrees(const char *name, const Picture &reference, const Picture &other) {
    int pixels = 0, most = 0;
    for (size_t at = 0; at < reference.size(); at++) {
        pixels += reference[at] != other[at];
        for (int shift = 0; shift < 32; shift += 8)
            most = std::max(most, abs(int(reference[at] >> shift & 255) - int(other[at] >> shift & 255)));
    }
    printf("%-8s%d pixels differ, by at most %d\n", name, pixels, most);
    return most <= 1;
}

int wmain(int count, wchar_t **words) {
    if (count != 4) fail("usage: picture REFERENCE.dll OTHER.dll picture.hlsl");
    Shaders theirs = compile(words[1], words[3]), ours = compile(words[2], words[3]);
    auto level = D3D_FEATURE_LEVEL_11_0;
    CHECK(D3D11CreateDevice(nullptr, D3D_DRIVER_TYPE_HARDWARE, nullptr, 0, &level, 1, D3D11_SDK_VERSION, &device, nullptr, &context));
    set_scene();

    Picture reference = draw(theirs);
    size_t colours = std::set<uint32_t>(reference.begin(), reference.end()).size();
    printf("the reference has %zu colours in %zu pixels\n", colours, reference.size());
    bool is_right = agrees("all", reference, draw(ours)) && colours > 1000;
    for (int stage = 0; stage < STAGES; stage++) {
        Shaders mixed = theirs;
        mixed[stage] = ours[stage];
        is_right &= agrees(ENTRIES[stage][1], reference, draw(mixed));
    }
    return !is_right;
}

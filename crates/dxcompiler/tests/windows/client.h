// What the clients of dxcompiler.dll share. .ci/windows builds and runs them.
#pragma once
#include <windows.h>

#include <cstdio>
#include <stdexcept>
#include <string>
#include <vector>

// The first methods of each interface, in the order of its table.
struct Blob : IUnknown {
    virtual char *pointer() = 0;
    virtual size_t size() = 0;
};
struct Text : Blob {
    virtual HRESULT encoding(BOOL *, UINT *) = 0;
};
struct Result : IUnknown {
    virtual HRESULT status(HRESULT *) = 0;
    virtual HRESULT product(Blob **) = 0;
    virtual HRESULT errors(Blob **) = 0;
    virtual BOOL has_output(UINT) = 0;
    virtual HRESULT output(UINT, const GUID &, Blob **, Blob **) = 0;
};
struct Handler : IUnknown {
    virtual HRESULT load(const wchar_t *, Blob **) = 0;
};
struct Buffer {
    const char *bytes;
    size_t size;
    UINT code_page;
};
struct Compiler : IUnknown {
    virtual HRESULT compile(const Buffer *, const wchar_t **, UINT, Handler *, const GUID &, Result **) = 0;
};
struct Utils : IUnknown {
    virtual HRESULT slice() = 0;
    virtual HRESULT pinned(const char *, UINT, UINT, Text **) = 0;
    virtual HRESULT moved() = 0;
    virtual HRESULT copied() = 0;
    virtual HRESULT load_file(const wchar_t *, UINT *, Text **) = 0;
    virtual HRESULT stream() = 0;
    virtual HRESULT include_handler(Handler **) = 0;
    virtual HRESULT as_utf8(Blob *, Text **) = 0;
    virtual HRESULT as_wide(Blob *, Text **) = 0;
    virtual HRESULT container_part() = 0;
    virtual HRESULT reflection(const Buffer *, const GUID &, void **) = 0;
};

const GUID COMPILER_CLASS = {0x73e22d93, 0xe6ce, 0x47f3, {0xb5, 0xbf, 0xf0, 0x66, 0x4f, 0x39, 0xc1, 0xb0}};
const GUID COMPILER = {0x228b4687, 0x5a6a, 0x4730, {0x90, 0x0c, 0x97, 0x02, 0xb2, 0x20, 0x3f, 0x54}};
const GUID RESULT = {0x58346cda, 0xdde7, 0x4497, {0x94, 0x61, 0x6f, 0x87, 0xaf, 0x5e, 0x06, 0x59}};
const char SHADER[] = "float4 main() : SV_Target { return 1; }";

template <class Interface> struct Uncounted : Interface {
    HRESULT QueryInterface(const GUID &, void **) override { return E_NOINTERFACE; }
    ULONG AddRef() override { return 1; }
    ULONG Release() override { return 1; }
};

template <class Interface> Interface *create(HMODULE library, const GUID &kind, const GUID &face) {
    auto function = (HRESULT(*)(const GUID &, const GUID &, Interface **))(void *)GetProcAddress(library, "DxcCreateInstance");
    Interface *object;
    if (!function || FAILED(function(kind, face, &object))) throw std::runtime_error("no such class");
    return object;
}

struct Outcome {
    bool succeeded = false;
    std::string product;
};

inline Outcome compile(HMODULE library, const std::string &source, std::vector<const wchar_t *> arguments,
                       Handler *handler = nullptr, UINT code_page = CP_UTF8) {
    auto compiler = create<Compiler>(library, COMPILER_CLASS, COMPILER);
    Result *result;
    Outcome outcome;
    Buffer buffer = {source.data(), source.size(), code_page};
    if (SUCCEEDED(compiler->compile(&buffer, arguments.data(), arguments.size(), handler, RESULT, &result))) {
        HRESULT status;
        Blob *product;
        outcome.succeeded = SUCCEEDED(result->status(&status)) && SUCCEEDED(status);
        if (outcome.succeeded && SUCCEEDED(result->product(&product))) {
            outcome.product.assign(product->pointer(), product->size());
            product->Release();
        }
        result->Release();
    }
    compiler->Release();
    return outcome;
}

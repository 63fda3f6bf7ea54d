// transcript DLL: prints what a client sees, which must be the same with Microsoft's library.
#include "client.h"

#include <d3d12shader.h>

const GUID UTILS_CLASS = {0x6245d6af, 0x66e0, 0x48fd, {0x80, 0xb4, 0x4d, 0x27, 0x17, 0x96, 0x74, 0x8c}};
const GUID UTILS = {0x4605c4cb, 0x2019, 0x492a, {0xad, 0xa4, 0x65, 0xf2, 0x0b, 0xb7, 0xd6, 0x7f}};
const GUID ANY_BLOB = {0x8ba5fb08, 0x5195, 0x40e2, {0xac, 0x58, 0x0d, 0x98, 0x9c, 0x3a, 0x01, 0x02}};

struct Header : Uncounted<Blob> {
    char text[2] = "\n";
    char *pointer() override { return text; }
    size_t size() override { return 1; }
} header;

// Prints each request. Only drive E has the file.
struct Requests : Uncounted<Handler> {
    HRESULT load(const wchar_t *path, Blob **file) override {
        printf("  asks for %ls\n", path);
        *file = path[0] == 'E' ? &header : nullptr;
        return *file ? S_OK : E_FAIL;
    }
};

void print_requests(HMODULE library) {
    for (auto source : {L"a.hlsl", L"sub/a.hlsl", L"C:\\game\\a.hlsl"}) {
        for (auto name : {"\"b.h\"", "\"/Engine/b.h\"", "</Engine/b.h>", "\"../b.h\"", "\"E:/b.h\""}) {
            Requests requests;
            printf("%ls includes %s\n", source, name);
            compile(library, std::string("#include ") + name, {L"-P", source, L"-I", L"inc/one", L"-I", L"E:\\two"}, &requests);
        }
    }
}

void print_code_pages(HMODULE library) {
    const std::pair<UINT, const char *> texts[] = {{1252, "caf\xe9"}, {932, "\x95\x5c"}, {936, "\xd6\xd0"}};
    for (auto [code_page, text] : texts) {
        auto product = compile(library, std::string("\"<") + text + ">\"\n", {L"-P", L"a.hlsl"}, nullptr, code_page).product;
        auto start = product.find("\"<");
        printf("code page %u: %s\n", code_page, product.substr(start, product.find(">\"") + 2 - start).c_str());
    }
}

void print_text(const char *title, Text *text) {
    BOOL is_known = -1;
    UINT code_page = -1;
    text->encoding(&is_known, &code_page);
    printf("%s: known %d, code page %u,", title, is_known, code_page);
    for (size_t at = 0; at < text->size(); at++) printf(" %02x", (BYTE)text->pointer()[at]);
    puts("");
}

void print_conversions(Utils *utils) {
    for (auto [code_page, bytes] : {std::pair(CP_UTF8, "\xf0\x9f\x98\x80"), {1252, "caf\xe9"}, {1200, "\x3d\xd8\x01\xde"}}) {
        Text *text, *converted;
        utils->pinned(bytes, 4, code_page, &text);
        print_text("given", text);
        if (SUCCEEDED(utils->as_utf8(text, &converted))) print_text("  narrow", converted);
        if (SUCCEEDED(utils->as_wide(text, &converted))) print_text("  wide", converted);
    }
}

// In the working folder, and while an editor has the file open.
void print_files(HMODULE library, Utils *utils) {
    CreateDirectoryW(L"\u4e2d", nullptr);
    CreateDirectoryW(L"b.h", nullptr);
    FILE *file = _wfopen(L"\u4e2d\\b.h", L"wb");
    fputs(SHADER, file);
    fclose(file);
    file = _wfopen(L"\u4e2d\\b.h", L"rb");
    Handler *handler;
    utils->include_handler(&handler);
    auto outcome = compile(library, "#include \"B.H\"", {L"-Tps_6_0", L"-I", L"C:\\sdk\\*", L"-I", L"\u4e2d"}, handler);
    printf("the default handler: %d\n", outcome.succeeded);
    for (auto name : {L"\u4e2d/b.h", L"missing.h", L"missing\\b.h", L"b.h", L"*"}) {
        Text *text;
        printf("loading a file: %08lx\n", utils->load_file(name, nullptr, &text));
    }
}

void print_outputs(HMODULE library, const std::string &source, std::vector<const wchar_t *> arguments) {
    Buffer buffer = {source.data(), source.size(), CP_UTF8};
    Result *result;
    HRESULT status;
    auto compiler = create<Compiler>(library, COMPILER_CLASS, COMPILER);
    compiler->compile(&buffer, arguments.data(), arguments.size(), nullptr, RESULT, &result);
    result->status(&status);
    printf("status %08lx\n", status);
    for (UINT kind = 1; kind < 10 && SUCCEEDED(status); kind++) {
        Blob *bytes, *name = nullptr;
        if (result->has_output(kind) && SUCCEEDED(result->output(kind, ANY_BLOB, &bytes, &name)))
            printf("  output %u, %s, named '%ls'\n", kind, bytes->size() ? "filled" : "empty", name ? (wchar_t *)name->pointer() : L"");
    }
}

// Through Windows' own declarations, so that any difference in a struct's layout shows.
void print_reflection(HMODULE library, Utils *utils) {
    auto source = "cbuffer Scene : register(b2, space1) { float3 tint; float2x2 turn; } Texture2D pictures[3]; SamplerState filter;"
                  "float4 main(float2 at : TEXCOORD3) : SV_Target { return pictures[1].Sample(filter, mul(turn, at)) * tint.x; }";
    auto code = compile(library, source, {L"-Tps_6_0"}).product;
    Buffer buffer = {code.data(), code.size(), 0};
    ID3D12ShaderReflection *shader;
    D3D12_SHADER_DESC whole;
    utils->reflection(&buffer, __uuidof(ID3D12ShaderReflection), (void **)&shader);
    shader->GetDesc(&whole);
    printf("a %.4s container of version %x\n", code.data(), whole.Version);
    for (UINT at = 0; at < whole.BoundResources; at++) {
        D3D12_SHADER_INPUT_BIND_DESC it;
        shader->GetResourceBindingDesc(at, &it);
        printf("  %s: type %d, %u from %u in space %u\n", it.Name, it.Type, it.BindCount, it.BindPoint, it.Space);
    }
    for (UINT at = 0; at < 2; at++) {
        D3D12_SHADER_VARIABLE_DESC it;
        shader->GetConstantBufferByName("Scene")->GetVariableByIndex(at)->GetDesc(&it);
        printf("  %s: %u bytes at %u\n", it.Name, it.Size, it.StartOffset);
    }
    D3D12_SIGNATURE_PARAMETER_DESC input;
    shader->GetInputParameterDesc(0, &input);
    printf("  %s %u: mask %x\n", input.SemanticName, input.SemanticIndex, input.Mask);
}

void print_version(const char *path) {
    std::vector<char> data(GetFileVersionInfoSizeA(path, nullptr));
    VS_FIXEDFILEINFO *info;
    UINT size;
    if (GetFileVersionInfoA(path, 0, data.size(), data.data()) && VerQueryValueA(data.data(), "\\", (void **)&info, &size))
        printf("version %u.%u\n", HIWORD(info->dwFileVersionMS), LOWORD(info->dwFileVersionMS));
}

int main(int, char **arguments) {
    HMODULE library = LoadLibraryA(arguments[1]);
    auto utils = create<Utils>(library, UTILS_CLASS, UTILS);
    print_requests(library);
    print_code_pages(library);
    print_conversions(utils);
    print_files(library, utils);
    print_outputs(library, SHADER, {L"/Tps_6_0", L"/Zi", L"/Fo", L"out\\a.dxil", L"/Fd", L"C:\\symbols\\a.pdb"});
    print_outputs(library, "wrong", {L"/Tps_6_0"});
    print_outputs(library, SHADER, {L"/Tps_6_0", L"-frob"});
    print_reflection(library, utils);
    print_version(arguments[1]);
}

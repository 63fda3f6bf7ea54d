// Prints what a d3dcompiler library answers. Microsoft's must give transcript.txt too.
//
//   transcript LIBRARY                   compiles, reflects, strips and lists some shaders
//   transcript LIBRARY [-all] FILE...    reflects containers; -all adds what depends on the compiler's code

#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <wchar.h>

#ifdef _WIN32
#include <windows.h>
#define API __stdcall
#define load(path) LoadLibraryA(path)
#define find(name) (void *)GetProcAddress(library, name)
#else
#include <dlfcn.h>
#define API
#define load(path) dlopen(path, RTLD_NOW)
#define find(name) dlsym(library, name)
#endif

typedef uint32_t u32;
typedef void *object;
typedef const char *text;

// Calls an exported function, or the method in a slot of an object's table.
#define CALL(name, types, ...) ((u32(API *) types)find(#name))(__VA_ARGS__)
#define METHOD(type, types, self, slot, ...) ((type(API *) types)(*(void ***)(self))[slot])(self, ##__VA_ARGS__)
#define BYTES(blob) METHOD(char *, (object), blob, 3), METHOD(size_t, (object), blob, 4)
#define DESCRIBE(self, slot, out) METHOD(u32, (object, void *), self, slot, out)
#define AT(self, slot, index) METHOD(object, (object, u32), self, slot, index)

static const u32 REFLECTION[] = {0x8d536ca1, 0x49560cca, 0x697837a8, 0x84557563};
static void *library;
static int shows_all;

static void row(text kind, text name, const u32 *words, size_t count) {
    printf("%s %s", kind, name ? name : "-");
    for (size_t at = 0; at < count; at++) printf(" %x", words[at]);
    printf("\n");
}

static void print_type(object type) {
    struct { u32 words[7]; text name; } it;
    DESCRIBE(type, 0, &it);
    row("  type", it.name, it.words, 7);
    for (u32 at = 0; at < it.words[5]; at++) {
        text name = AT(type, 3, at);
        printf("  member %s\n", name);
        print_type(METHOD(object, (object, text), type, 2, name));
    }
}

static void print_buffer(object buffer) {
    struct { text name; u32 words[4]; } it;
    DESCRIBE(buffer, 0, &it);
    row("buffer", it.name, it.words, 4);
    for (u32 at = 0; at < it.words[1]; at++) {
        struct { text name; u32 words[3]; u32 *initial; u32 objects[4]; } member;
        object variable = AT(buffer, 1, at);
        DESCRIBE(variable, 0, &member);
        row(" variable", member.name, member.words, 3);
        row("  objects", 0, member.objects, 4);
        if (member.initial) row("  default", 0, member.initial, member.words[1] / 4);
        if (METHOD(object, (object), variable, 2) != buffer) puts("  in another buffer");
        print_type(METHOD(object, (object), variable, 1));
    }
}

static void reflect(const void *code, size_t size) {
    object shader;
    u32 status = CALL(D3DReflect, (const void *, size_t, const u32 *, object *), code, size, REFLECTION, &shader);
    printf("reflect %x\n", status);
    if (status) return;
    struct { u32 version; text creator; u32 flags, counts[4], instructions[19], stage[9], more[3]; } it;
    DESCRIBE(shader, 3, &it);
    row("version", shows_all ? it.creator : 0, &it.version, 1);
    row("stage", 0, it.stage, 9);
    u32 facts[8] = {METHOD(u32, (object), shader, 16), METHOD(u32, (object), shader, 17)};
    DESCRIBE(shader, 19, &facts[2]);
    facts[3] = METHOD(u32, (object, u32 *, u32 *, u32 *), shader, 20, &facts[4], &facts[5], &facts[6]);
    facts[7] = (u32)METHOD(uint64_t, (object), shader, 21);
    row("facts", 0, facts, 8);
    if (shows_all) row("instructions", 0, it.instructions, 19), row("more", 0, it.more, 3);
    for (u32 at = 0; at < it.counts[0]; at++) print_buffer(AT(shader, 4, at));
    for (u32 at = 0; at < it.counts[1]; at++) {
        struct { text name; u32 words[7]; } binding;
        METHOD(u32, (object, u32, void *), shader, 6, at, &binding);
        METHOD(u32, (object, text, void *), shader, 11, binding.name, &binding);
        row("binding", binding.name, binding.words, 7);
    }
    for (u32 side = 0; side < 3; side++) {
        struct { text name; u32 words[7]; } parameter;
        for (u32 at = 0; !METHOD(u32, (object, u32, void *), shader, 7 + side, at, &parameter); at++) {
            parameter.words[4] &= 0xffff;
            row((text[]){"input", "output", "patch"}[side], parameter.name, parameter.words, 7);
        }
    }
    u32 unused[16];
    printf("absent %x\n", DESCRIBE(METHOD(object, (object, text), shader, 10, "absent"), 0, unused));
    printf("left %u\n", METHOD(u32, (object), shader, 2));
}

static text const FILES[][2] = {
    {"lib\\outer.h", "#include \"inner.h\"\n#include <system.h>\n"},
    {"inner.h", "struct Light { float3 colour; int kind[2]; };\n"},
    {"system.h", "#define GAIN 2\n"},
};

static text name_of(const void *data) {
    for (int at = 0; at < 3; at++)
        if (data == FILES[at][1]) return FILES[at][0];
    return "the source";
}

static u32 API open_file(object self, u32 kind, text name, const void *parent, text *data, u32 *size) {
    printf("open %s, kind %u, from %s\n", name, kind, name_of(parent));
    for (int at = 0; at < 3; at++)
        if (!strcmp(name, FILES[at][0])) return *data = FILES[at][1], *size = strlen(*data), 0;
    return 0x80004005;
}

static u32 API close_file(object self, const void *data) {
    printf("close %s\n", name_of(data));
    return 0;
}

static void *methods[] = {open_file, close_file}, *handler = methods;
static text MACROS[] = {"SLOT", "t3", 0, 0};

static object compile(text source, text profile, u32 flags) {
    object code = 0, errors = 0;
    u32 status = CALL(D3DCompile, (text, size_t, text, text *, object, text, text, u32, u32, object *, object *), source,
                      strlen(source) + 1, "a.hlsl", MACROS, &handler, "main", profile, flags, 0, &code, &errors);
    printf("compile %s %x\n", profile, status);
    // The line and the number are FXC's, and the words are not.
    text message = errors ? METHOD(text, (object), errors, 3) : 0;
    if (message) printf("%.8s %.13s\n", strstr(message, "a.hlsl"), strstr(message, "): ") + 3);
    return code;
}

static void print_parts(text title, u32 status, object *blob) {
    printf("%s %x", title, status);
    const u32 *words = status ? 0 : METHOD(u32 *, (object), *blob, 3);
    for (u32 at = 0; words && at < words[7]; at++) printf(" %.4s", (text)words + words[8 + at]);
    printf("\n");
}

static void edit(object code) {
    object part, changed;
    for (u32 kind = 0; kind < 6; kind++)
        print_parts("part", CALL(D3DGetBlobPart, (text, size_t, u32, u32, object *), BYTES(code), kind, 0, &part), &part);
    u32 status = CALL(D3DSetBlobPart, (text, size_t, u32, u32, text, size_t, object *), BYTES(code), 10, 0, "key", 4, &changed);
    print_parts("set", status, &changed);
    CALL(D3DGetBlobPart, (text, size_t, u32, u32, object *), BYTES(changed), 10, 0, &part);
    printf("private %s %zu\n", BYTES(part));
    print_parts("strip", CALL(D3DStripShader, (text, size_t, u32, object *), BYTES(changed), 9, &part), &part);
    reflect(BYTES(part));
}

static void use_files(void) {
    static const char source[] = "float4 main(float4 a : A) : SV_Target { return -a.wzyx; }";
    object blob, code, listing;
    CALL(D3DCreateBlob, (size_t, object *), sizeof source - 1, &blob);
    memcpy(METHOD(char *, (object), blob, 3), source, sizeof source - 1);
    for (int overwrites = 1; overwrites >= 0; overwrites--)
        printf("write %x\n", CALL(D3DWriteBlobToFile, (object, const wchar_t *, int), blob, L"transcript.hlsl", overwrites));
    for (int turn = 0; turn < 2; turn++) {
        u32 status = CALL(D3DCompileFromFile, (const wchar_t *, text *, size_t, text, text, u32, u32, object *, object *),
                          L"transcript.hlsl", 0, 1, "main", "ps_5_0", 0, 0, turn ? &blob : &code, 0);
        printf("from file %x\n", status);
        remove("transcript.hlsl");
    }
    CALL(D3DDisassemble, (text, size_t, u32, text, object *), BYTES(code), 0, "// A comment\n", &listing);
    printf("%s", strchr(METHOD(text, (object), listing, 3) + 3, '\n'));
}

int main(int count, char **words) {
    if (count < 2 || !(library = load(words[1]))) return fprintf(stderr, "cannot load the library\n"), 1;
    for (int at = 2; at < count; at++) {
        static char code[1 << 22];
        FILE *file = fopen(words[at], "rb");
        shows_all |= !strcmp(words[at], "-all");
        if (file) printf("file %s\n", words[at]), reflect(code, fread(code, 1, sizeof code, file)), fclose(file);
    }
    if (count > 2) return 0;

    text pixel = "#include \"lib\\outer.h\"\n"
                 "cbuffer Scene { Light lights[2]; float2x3 turn; float fade = 0.5; };\n"
                 "Texture2D<float2> image : register(SLOT); SamplerState state;\n"
                 "float4 main(float4 at : SV_Position, float2 uv : TEXCOORD1) : SV_Target1 {\n"
                 "    return image.Sample(state, uv).xyxy * lights[1].kind[1] * fade * GAIN; }\n";
    object code = compile(pixel, "ps_4_0", 0), expanded;
    reflect(BYTES(code));
    code = compile(pixel, "ps_5_0", 8);
    reflect(BYTES(code));
    edit(code);
    code = compile("AppendStructuredBuffer<double> b; [numthreads(4, 2, 3)] void main() { b.Append(1); }", "cs_5_0", 0);
    reflect(BYTES(code));
    reflect("DXBC", 4);

    compile("\nfloat main() : SV_Target { return absent; }", "ps_5_0", 0);
    compile("#include \"absent.h\"\n", "ps_5_0", 0);
    text line = "#include <system.h>\nSLOT GAIN";
    CALL(D3DPreprocess, (text, size_t, text, text *, object, object *, object *), line, strlen(line), "a.hlsl", MACROS,
         &handler, &expanded, 0);
    printf("preprocessed %d\n", strstr(METHOD(text, (object), expanded, 3), "t3 2") != 0);
    use_files();
}

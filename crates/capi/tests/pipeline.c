/* A pipeline, a printf buffer, a PDB and a link through the C interface. */
#include <assert.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "hlslc.h"

static const char source[] =
    "float4 vs(out float a : A, out float b : B) : SV_Position { a = 17; b = 23; return 0; }\n"
    "float ps(float a : A, float b : B) : SV_Target { printf(\"b is %g\", READ); return 0; }\n";

static const char halves[] = "#ifdef CALLS\n"
                             "float twice(float);\n"
                             "[shader(\"pixel\")] float main() : SV_Target { return twice(21); }\n"
                             "#else\n"
                             "export float twice(float x) { return 2 * x; }\n"
                             "#endif\n";

static const void *read_file(void *user, const char *path, size_t *size)
{
    (void)user;
    const char *text = strcmp(path, "a.hlsl") == 0 ? source : strcmp(path, "b.hlsl") == 0 ? halves : NULL;
    *size = text ? strlen(text) : 0;
    return text;
}

static const char *part(const hlslc_result *result, uint32_t which) { return hlslc_result_part(result, which, NULL); }

int main(void)
{
    const char *vertex[] = {"-wgsl", "-printf", "-Tvs_6_0", "-Evs", "a.hlsl"};
    const char *pixel[] = {"-wgsl", "-printf", "-Tps_6_0", "-Eps", "a.hlsl"};
    const char *first[] = {"READ=a"}, *second[] = {"READ=b"};
    hlslc_strings stages[] = {{vertex, 5}, {pixel, 5}}, permutations[] = {{first, 1}, {second, 1}};
    hlslc_compiler *compiler = hlslc_compiler_new();
    hlslc_result *results[4];

    assert(hlslc_compile_pipeline(compiler, stages, 2, permutations, 2, read_file, NULL, results));
    assert(strstr(part(results[0], HLSLC_CODE), "17") && !strstr(part(results[0], HLSLC_CODE), "23"));
    assert(strstr(part(results[2], HLSLC_CODE), "23") && !strstr(part(results[2], HLSLC_CODE), "17"));
    assert(strstr(part(results[0], HLSLC_LAYOUT_JSON), "hlslc_printf"));

    const char *json = part(results[3], HLSLC_REFLECTION_JSON);
    uint32_t buffer[] = {3, 3, (uint32_t)strtoul(strstr(json, "\"id\": ") + 6, NULL, 10), 0x40200000};
    hlslc_result *printed = hlslc_decode_printf((hlslc_strings){&json, 1}, buffer, sizeof buffer);
    assert(strcmp(part(printed, HLSLC_TEXT), "b is 2.5\n") == 0);
    hlslc_result_free(printed);
    for (int at = 0; at < 4; at++)
        hlslc_result_free(results[at]);

    assert(!hlslc_compile_pipeline(compiler, stages, 2, NULL, 0, read_file, NULL, results));
    assert(strstr(part(results[1], HLSLC_DIAGNOSTICS), "READ") && !part(results[0], HLSLC_CODE));
    for (int at = 0; at < 2; at++)
        hlslc_result_free(results[at]);

    const char *debugged[] = {"-Zi", "-Tvs_6_0", "-Evs", "-DREAD=a", "a.hlsl"};
    hlslc_result *result = hlslc_compile(compiler, debugged, 5, read_file, NULL);
    assert(strncmp(part(result, HLSLC_PDB), "Microsoft C/C++", 15) == 0 && strstr(part(result, HLSLC_PDB_NAME), ".pdb"));
    hlslc_result_free(result);

    const char *caller[] = {"-Tlib_6_3", "-DCALLS", "b.hlsl"}, *callee[] = {"-Tlib_6_3", "b.hlsl"};
    const char *linked[] = {"-Tps_6_0", "-Fc", "-"};
    hlslc_library libraries[] = {{"caller", NULL, 0}, {"callee", NULL, 0}};
    results[0] = hlslc_compile(compiler, caller, 3, read_file, NULL);
    results[1] = hlslc_compile(compiler, callee, 2, read_file, NULL);
    for (int at = 0; at < 2; at++)
        libraries[at].bytes = hlslc_result_part(results[at], HLSLC_CODE, &libraries[at].size);
    results[2] = hlslc_link(compiler, (hlslc_strings){linked, 3}, libraries, 2);
    assert(strstr(part(results[2], HLSLC_TEXT), "float 4.200000e+01"));
    for (int at = 0; at < 3; at++)
        hlslc_result_free(results[at]);
    hlslc_compiler_free(compiler);
    return 0;
}

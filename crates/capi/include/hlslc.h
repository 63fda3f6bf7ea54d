/* The C interface of hlslc. Generated from crates/capi/src/lib.rs. */

#ifndef HLSLC_H
#define HLSLC_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/**
 * The compiled shader.
 */
#define HLSLC_CODE 0

/**
 * The listing (-Fc) or the preprocessed source (-P).
 */
#define HLSLC_TEXT 1

/**
 * Errors and warnings, in the format that -fdiagnostics-format names.
 */
#define HLSLC_DIAGNOSTICS 2

/**
 * The same, as one JSON object on each line.
 */
#define HLSLC_DIAGNOSTICS_JSON 3

/**
 * The shader's interface, as JSON.
 */
#define HLSLC_REFLECTION_JSON 4

/**
 * The files that were read, one on each line.
 */
#define HLSLC_DEPENDENCIES 5

/**
 * A DXIL shader's root signature, in a container of its own.
 */
#define HLSLC_ROOT_SIGNATURE 6

/**
 * For a stage of a pipeline, the bindings of the whole, as JSON.
 */
#define HLSLC_LAYOUT_JSON 7

/**
 * A DXIL shader's PDB, with -Zi or -Zs, and the name under which debuggers look for it.
 */
#define HLSLC_PDB 8

#define HLSLC_PDB_NAME 9

/**
 * Keeps what compiles can share. Any number of threads may use one at once.
 */
typedef struct hlslc_compiler hlslc_compiler;

/**
 * What one compile gave.
 */
typedef struct hlslc_result hlslc_result;

/**
 * Gives the bytes of a file and stores their count, or gives NULL if there is no such file. The bytes are copied
 * before the next call.
 */
typedef const void *(*hlslc_reader)(void *user, const char *path, size_t *size);

/**
 * A list of strings in UTF-8.
 */
typedef struct {
  const char *const *items;
  size_t count;
} hlslc_strings;

/**
 * A DXIL library that hlslc compiled. Its name, in UTF-8, is for messages.
 */
typedef struct {
  const char *name;
  const void *bytes;
  size_t size;
} hlslc_library;

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

/**
 * Such as "0.1.0".
 */
const char *hlslc_version(void);

hlslc_compiler *hlslc_compiler_new(void);

/**
 * NULL is allowed. Results outlive their compiler.
 */
void hlslc_compiler_free(hlslc_compiler *_compiler);

/**
 * Compiles with the program's flags and input name, in UTF-8. Nothing is written to disk. Without a reader, files
 * come from disk. The result is never NULL.
 *
 * # Safety
 * `arguments` points to `count` strings, and what the reader gives is as long as it says.
 */
hlslc_result *hlslc_compile(const hlslc_compiler *compiler,
                            const char *const *arguments,
                            size_t count,
                            hlslc_reader reader,
                            void *user);

/**
 * Links libraries in memory, as -link does files. The flags give the profile and the entry point. The result is never
 * NULL.
 *
 * # Safety
 * The arrays and each library's bytes are as long as the counts say.
 */
hlslc_result *hlslc_link(const hlslc_compiler *compiler,
                         hlslc_strings arguments,
                         const hlslc_library *libraries,
                         size_t library_count);

/**
 * Compiles stages that run together, each given as for hlslc_compile. Each permutation lists macros for all the stages,
 * as "NAME" or "NAME=text"; with none, there is one without macros. `results` gets one for each stage of each
 * permutation in turn, to be freed one by one. Says whether all succeeded.
 *
 * # Safety
 * The arrays are as long as the counts say, and the reader is as for hlslc_compile.
 */
bool hlslc_compile_pipeline(const hlslc_compiler *compiler,
                            const hlslc_strings *stages,
                            size_t stage_count,
                            const hlslc_strings *permutations,
                            size_t permutation_count,
                            hlslc_reader reader,
                            void *user,
                            hlslc_result **results);

/**
 * Reads a buffer that shaders compiled with -printf have written. Each shader is the text of its HLSLC_REFLECTION_JSON.
 * The lines are the result's HLSLC_TEXT.
 *
 * # Safety
 * The strings and the buffer are as long as the counts say.
 */
hlslc_result *hlslc_decode_printf(hlslc_strings shaders,
                                  const void *buffer,
                                  size_t size);

bool hlslc_result_succeeded(const hlslc_result *result);

/**
 * One of the HLSLC_ parts, or NULL if the result lacks it. It lives as long as the result, and a NUL that `size`
 * does not count follows it. `size` may be NULL.
 */
const char *hlslc_result_part(const hlslc_result *result,
                              uint32_t part,
                              size_t *size);

/**
 * NULL is allowed.
 */
void hlslc_result_free(hlslc_result *_result);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* HLSLC_H */

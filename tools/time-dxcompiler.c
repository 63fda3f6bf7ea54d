// Compiles a list of shaders through one libdxcompiler.so, and prints each call's seconds, or "-" where it fails.
// `tools/bench libraries` builds and runs this.
//
// Each line of the standard input has a command line, with tabs between its words and the source last.

#include <dlfcn.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <wchar.h>

typedef struct { uint32_t a; uint16_t b, c; uint8_t d[8]; } Guid;
typedef struct { int (**methods)(); } Object;
typedef struct { const char *text; size_t size; uint32_t code_page; } Buffer;
enum { RELEASE = 2, COMPILE = 3, GET_STATUS = 3, CREATE_INCLUDE_HANDLER = 9, MOST_WORDS = 256 };

static const Guid COMPILER = {0x73e22d93, 0xe6ce, 0x47f3, {0xb5, 0xbf, 0xf0, 0x66, 0x4f, 0x39, 0xc1, 0xb0}};
static const Guid ICOMPILER = {0x228b4687, 0x5a6a, 0x4730, {0x90, 0x0c, 0x97, 0x02, 0xb2, 0x20, 0x3f, 0x54}};
static const Guid UTILS = {0x6245d6af, 0x66e0, 0x48fd, {0x80, 0xb4, 0x4d, 0x27, 0x17, 0x96, 0x74, 0x8c}};
static const Guid IUTILS = {0x4605c4cb, 0x2019, 0x492a, {0xad, 0xa4, 0x65, 0xf2, 0x0b, 0xb7, 0xd6, 0x7f}};
static const Guid IRESULT = {0x58346cda, 0xdde7, 0x4497, {0x94, 0x61, 0x6f, 0x87, 0xaf, 0x5e, 0x06, 0x59}};

static double now(void) {
    struct timespec time;
    clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &time);
    return time.tv_sec + time.tv_nsec * 1e-9;
}

int main(int count, char **words) {
    void *library = count == 2 ? dlopen(words[1], RTLD_NOW) : 0;
    int (*create)(const Guid *, const Guid *, Object **) = library ? dlsym(library, "DxcCreateInstance") : 0;
    Object *compiler, *utils, *includes, *result;
    if (!create || create(&COMPILER, &ICOMPILER, &compiler) || create(&UTILS, &IUTILS, &utils))
        return fprintf(stderr, "cannot load the library\n"), 1;
    utils->methods[CREATE_INCLUDE_HANDLER](utils, &includes);
    static char line[1 << 16], source[1 << 24];
    static wchar_t wide[1 << 16];
    while (fgets(line, sizeof line, stdin)) {
        wchar_t *arguments[MOST_WORDS], *next = wide;
        char *path = line;
        int used = 0, status = -1;
        for (char *word = strtok(line, "\t\n"); word && used < MOST_WORDS; word = strtok(0, "\t\n")) {
            arguments[used++] = next;
            next += mbstowcs(next, path = word, strlen(word) + 1) + 1;
        }
        FILE *file = fopen(path, "rb");
        if (!file) return perror(path), 1;
        Buffer buffer = {source, fread(source, 1, sizeof source, file), 0};
        fclose(file);
        double start = now();
        if (!compiler->methods[COMPILE](compiler, &buffer, arguments, used, includes, &IRESULT, &result)) {
            result->methods[GET_STATUS](result, &status);
            result->methods[RELEASE](result);
        }
        double seconds = now() - start;
        status ? puts("-") : printf("%.6f\n", seconds);
        fflush(stdout);
    }
}

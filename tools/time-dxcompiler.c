// Compiles or links through one libdxcompiler.so, and prints each job's seconds, or "-" where it fails.
// `tools/bench` builds and runs this.
//
// Each line of the standard input is a job, with tabs between its words: a command line with the source last, or
// `-link`, an entry point, a profile and the files of the libraries.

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
enum { RELEASE = 2, COMPILE = 3, GET_STATUS = 3, REGISTER_LIBRARY = 3, LINK = 4, CREATE_BLOB = 6 };
enum { CREATE_INCLUDE_HANDLER = 9, MOST_WORDS = 256 };

static const Guid COMPILER = {0x73e22d93, 0xe6ce, 0x47f3, {0xb5, 0xbf, 0xf0, 0x66, 0x4f, 0x39, 0xc1, 0xb0}};
static const Guid ICOMPILER = {0x228b4687, 0x5a6a, 0x4730, {0x90, 0x0c, 0x97, 0x02, 0xb2, 0x20, 0x3f, 0x54}};
static const Guid UTILS = {0x6245d6af, 0x66e0, 0x48fd, {0x80, 0xb4, 0x4d, 0x27, 0x17, 0x96, 0x74, 0x8c}};
static const Guid IUTILS = {0x4605c4cb, 0x2019, 0x492a, {0xad, 0xa4, 0x65, 0xf2, 0x0b, 0xb7, 0xd6, 0x7f}};
static const Guid LINKER = {0xef6a8087, 0xb0ea, 0x4d56, {0x9e, 0x45, 0xd0, 0x7e, 0x1a, 0x8b, 0x78, 0x06}};
static const Guid ILINKER = {0xf1b5be2a, 0x62dd, 0x4327, {0xa1, 0xc2, 0x42, 0xac, 0x1e, 0x1e, 0x78, 0xe6}};
static const Guid IRESULT = {0x58346cda, 0xdde7, 0x4497, {0x94, 0x61, 0x6f, 0x87, 0xaf, 0x5e, 0x06, 0x59}};

static int (*create)(const Guid *, const Guid *, Object **);
static Object *compiler, *utils, *includes;

static double now(void) {
    struct timespec time;
    clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &time);
    return time.tv_sec + time.tv_nsec * 1e-9;
}

// The text lasts until the next call.
static Buffer read_file(const char *path) {
    static char text[1 << 24];
    FILE *file = fopen(path, "rb");
    if (!file) perror(path), exit(1);
    Buffer buffer = {text, fread(text, 1, sizeof text, file), 0};
    fclose(file);
    return buffer;
}

static int status_of(Object *result) {
    int status = -1;
    result->methods[GET_STATUS](result, &status);
    result->methods[RELEASE](result);
    return status;
}

// Each of these two gives its seconds, or -1.
static double time_compile(char **words, wchar_t **wide, int count) {
    Buffer source = read_file(words[count - 1]);
    Object *result;
    double start = now();
    int status = compiler->methods[COMPILE](compiler, &source, wide, count, includes, &IRESULT, &result);
    return status || status_of(result) ? -1 : now() - start;
}

// The calls that an engine makes for each shader: a new linker, its libraries, and the link.
static double time_link(char **words, wchar_t **wide, int count) {
    Object *libraries[MOST_WORDS], *linker, *result;
    for (int at = 3; at < count; at++) {
        Buffer code = read_file(words[at]);
        utils->methods[CREATE_BLOB](utils, code.text, (uint32_t)code.size, 0, &libraries[at]);
    }
    double start = now();
    if (create(&LINKER, &ILINKER, &linker)) return -1;
    for (int at = 3; at < count; at++) linker->methods[REGISTER_LIBRARY](linker, wide[at], libraries[at]);
    int status = linker->methods[LINK](linker, wide[1], wide[2], wide + 3, count - 3, (void *)0, 0, &result);
    status = status || status_of(result);
    linker->methods[RELEASE](linker);
    double seconds = now() - start;
    for (int at = 3; at < count; at++) libraries[at]->methods[RELEASE](libraries[at]);
    return status ? -1 : seconds;
}

int main(int count, char **arguments) {
    void *library = count == 2 ? dlopen(arguments[1], RTLD_NOW) : 0;
    create = library ? dlsym(library, "DxcCreateInstance") : 0;
    if (!create || create(&COMPILER, &ICOMPILER, &compiler) || create(&UTILS, &IUTILS, &utils))
        return fprintf(stderr, "cannot load the library\n"), 1;
    utils->methods[CREATE_INCLUDE_HANDLER](utils, &includes);
    static char line[1 << 16];
    static wchar_t letters[1 << 16];
    while (fgets(line, sizeof line, stdin)) {
        char *words[MOST_WORDS];
        wchar_t *wide[MOST_WORDS], *next = letters;
        int used = 0;
        for (char *word = strtok(line, "\t\n"); word && used < MOST_WORDS; word = strtok(0, "\t\n")) {
            words[used] = word;
            wide[used++] = next;
            next += mbstowcs(next, word, strlen(word) + 1) + 1;
        }
        double seconds = !used ? -1 : (strcmp(words[0], "-link") ? time_compile : time_link)(words, wide, used);
        seconds < 0 ? puts("-") : printf("%.6f\n", seconds);
        fflush(stdout);
    }
}

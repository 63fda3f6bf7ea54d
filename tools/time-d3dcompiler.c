// Compiles a list of shaders through one d3dcompiler_47.dll, and prints each call's processor time in seconds,
// or "-" where it fails. `tools/bench fxc` builds and runs this.
//
// Each line of the standard input has a path, an entry point, a profile, flags and any macros, with tabs between.

#include <d3dcompiler.h>
#include <stdio.h>
#include <string.h>
#include <windows.h>

// Linux's clock_gettime. Wine's own processor clock ticks only every 10 ms.
static double now(void) {
    enum { CLOCK_GETTIME = 228, PROCESS_TIME = 2 };
    long long time[2], call = CLOCK_GETTIME;
    __asm__ volatile("syscall" : "+a"(call) : "D"(PROCESS_TIME), "S"(time) : "rcx", "r11", "memory");
    return time[0] + time[1] * 1e-9;
}

int main(int count, char **words) {
    pD3DCompile compile = count == 2 ? (pD3DCompile)(void *)GetProcAddress(LoadLibraryA(words[1]), "D3DCompile") : 0;
    if (!compile) return fprintf(stderr, "cannot load the library\n"), 1;
    static char line[1 << 16], source[1 << 24];
    while (fgets(line, sizeof line, stdin)) {
        char *path = strtok(line, "\t"), *entry = strtok(0, "\t"), *profile = strtok(0, "\t");
        UINT flags = atoi(strtok(0, "\t\r\n"));
        D3D_SHADER_MACRO macros[256] = {0};
        for (int at = 0; at < 255 && (macros[at].Name = strtok(0, "\t\r\n")); at++) macros[at].Definition = strtok(0, "\t\r\n");
        FILE *file = fopen(path, "rb");
        if (!file) return perror(path), 1;
        size_t size = fread(source, 1, sizeof source, file);
        fclose(file);

        ID3DBlob *code = 0;
        double start = now();
        compile(source, size, path, macros, D3D_COMPILE_STANDARD_FILE_INCLUDE, entry, profile, flags, 0, &code, 0);
        code ? printf("%f\n", now() - start) : puts("-");
        if (code) code->lpVtbl->Release(code);
    }
}

/* Loads a shared library, compiles and unloads it, 200 times. .ci/packages runs it with room for few stacks. */

#include <dlfcn.h>
#include <hlslc.h>

#define FUNCTION(name) ((__typeof__(name) *)dlsym(library, #name))

int main(int count, char **words)
{
    for (int turn = 0; turn < 200 && count == 3; turn++) {
        void *library = dlopen(words[1], RTLD_NOW);
        const char *arguments[] = {"-Tcs_6_0", words[2]};
        hlslc_compiler *compiler = FUNCTION(hlslc_compiler_new)();
        hlslc_result *result = FUNCTION(hlslc_compile)(compiler, arguments, 2, NULL, NULL);
        if (!FUNCTION(hlslc_result_succeeded)(result))
            return 1;
        FUNCTION(hlslc_result_free)(result);
        FUNCTION(hlslc_compiler_free)(compiler);
        dlclose(library);
    }
    return count != 3;
}

// survival DLL: fails if a handler cannot throw, or if loads, threads or a compile's stack take too much memory.
#include "client.h"

#include <psapi.h>

#include <thread>

struct Thrower : Uncounted<Handler> {
    HRESULT load(const wchar_t *, Blob **) override { throw std::runtime_error("no such file"); }
};

// Committed and private, which is what counts against the system's limit.
long long committed_kilobytes() {
    MEMORY_BASIC_INFORMATION region;
    long long bytes = 0;
    for (char *at = nullptr; VirtualQuery(at, &region, sizeof region); at += region.RegionSize)
        if (region.State == MEM_COMMIT && region.Type == MEM_PRIVATE) bytes += region.RegionSize;
    return bytes >> 10;
}

long long resident_kilobytes() {
    PROCESS_MEMORY_COUNTERS counters;
    GetProcessMemoryInfo(GetCurrentProcess(), &counters, sizeof counters);
    return counters.WorkingSetSize >> 10;
}

template <class Work> bool stays_flat(const char *what, Work work) {
    for (int round = 0; round < 20; round++) work();
    long long committed = committed_kilobytes(), resident = resident_kilobytes();
    for (int round = 0; round < 1000; round++) work();
    committed = committed_kilobytes() - committed, resident = resident_kilobytes() - resident;
    printf("1000 %s: %lld KB more committed, %lld KB more resident\n", what, committed, resident);
    return committed < 8000 && resident < 8000;
}

// Sees the stack that a compile runs on.
struct StackGauge : Uncounted<Handler> {
    long long kilobytes = 0;
    HRESULT load(const wchar_t *, Blob **) override {
        MEMORY_BASIC_INFORMATION region;
        VirtualQuery(&region, &region, sizeof region);
        void *stack = region.AllocationBase;
        kilobytes = 0;
        for (char *at = (char *)stack; VirtualQuery(at, &region, sizeof region) && region.AllocationBase == stack; at += region.RegionSize)
            if (region.State == MEM_COMMIT) kilobytes += region.RegionSize >> 10;
        return E_FAIL;
    }
};

int main(int, char **arguments) {
    const char *path = arguments[1];
    auto cycle = [&] {
        HMODULE library = LoadLibraryA(path);
        if (!compile(library, SHADER, {L"-Tps_6_0"}).succeeded) throw std::runtime_error("the compile failed");
        FreeLibrary(library);
    };
    bool holds = stays_flat("loads", cycle);
    HMODULE library = LoadLibraryA(path);
    // Microsoft's library catches only what its own compiler's code throws, so this is not in the transcript.
    Thrower thrower;
    holds &= !compile(library, "#include \"b.h\"", {L"-P", L"a.hlsl"}, &thrower).succeeded;
    holds &= stays_flat("threads", [&] { std::thread(cycle).join(); });
    StackGauge gauge;
    compile(library, "#include \"b.h\"", {L"-P", L"a.hlsl"}, &gauge);
    printf("a compile's stack: %lld KB committed\n", gauge.kilobytes);
    return holds && gauge.kilobytes < 8000 ? 0 : 1;
}

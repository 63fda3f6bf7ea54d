// Runs a kernel's thread groups one after another, each thread on a stack of its own.
//
// Threads take turns wherever ../threads.py lets them. The lanes of a SIMD group that wait earliest in the program go
// on first, so lanes meet again after a branch or a loop. "Earliest" compares the lines of the open calls.
#include <setjmp.h>
#include <ucontext.h>

#include <algorithm>
#include <cfenv>
#include <cstdlib>
#include <cstring>
#include <map>
#include <memory>
#include <vector>

#include "../stdlib/runtime.h"
#include "images.h"

namespace {

constexpr size_t STACK_BYTES = 256 << 10;

enum class State { fresh, ready, in_wave, at_barrier, done };

struct Write {
    const __image* image;
    __position at;
    __texel texel;
};

struct Thread {
    jmp_buf resume;
    std::unique_ptr<char[]> stack{new char[STACK_BYTES]};
    State state;
    unsigned coordinates[12];
    // A line for each open call, outermost first.
    std::vector<unsigned> position;
    char offered[__EXCHANGE_BYTES];
    char gathered[__SIMD_WIDTH][__EXCHANGE_BYTES];
    unsigned active;
    bool is_discarded, is_helper;
    // Nothing sees them before a fence, not even this thread.
    std::vector<Write> writes;
};

std::vector<Thread> threads;
unsigned current;
jmp_buf scheduler;
void (*kernel)(void** slots);
void** bound_slots;
std::map<unsigned, std::vector<char>> threadgroup_memory;

// Jumps, because switching contexts calls the operating system each time.
void wait(State state) {
    threads[current].state = state;
    if (!_setjmp(threads[current].resume)) _longjmp(scheduler, 1);
}

void start() {
    kernel(bound_slots);
    __msl_fence();
    wait(State::done);
}

void resume(Thread& thread) {
    if (_setjmp(scheduler)) return;
    if (thread.state == State::ready) _longjmp(thread.resume, 1);
    ucontext_t context;
    getcontext(&context);
    context.uc_stack = {thread.stack.get(), 0, STACK_BYTES};
    makecontext(&context, start, 0);
    setcontext(&context);
}

// Lets the earliest waiting lanes of one SIMD group go on, once none of its lanes can still join them.
void release_wave(unsigned first) {
    const unsigned count = std::min<size_t>(__SIMD_WIDTH, threads.size() - first);
    Thread* lanes = &threads[first];
    const Thread* earliest = nullptr;
    for (unsigned lane = 0; lane < count; lane++) {
        if (lanes[lane].state == State::ready) return;
        if (lanes[lane].state == State::in_wave && (!earliest || lanes[lane].position < earliest->position))
            earliest = &lanes[lane];
    }
    unsigned active = 0;
    for (unsigned lane = 0; earliest && lane < count; lane++)
        active |= (lanes[lane].state == State::in_wave && lanes[lane].position == earliest->position) << lane;
    for (unsigned lane = 0; lane < count; lane++) {
        if (!(active >> lane & 1)) continue;
        for (unsigned other = 0; other < count; other++)
            std::memcpy(lanes[lane].gathered[other], lanes[other].offered, __EXCHANGE_BYTES);
        lanes[lane].active = active;
        lanes[lane].state = State::ready;
    }
}

bool any(State state) {
    return std::any_of(threads.begin(), threads.end(), [=](const Thread& thread) { return thread.state == state; });
}

void run_group() {
    do {
        for (current = 0; current < threads.size(); current++)
            if (threads[current].state <= State::ready) resume(threads[current]);
        for (unsigned first = 0; first < threads.size(); first += __SIMD_WIDTH) release_wave(first);
        if (any(State::ready)) continue;
        for (Thread& thread : threads)
            if (thread.state == State::at_barrier) thread.state = State::ready;
    } while (any(State::ready));
}

void unflatten(unsigned index, const unsigned* size, unsigned* position) {
    position[0] = index % size[0], position[1] = index / size[0] % size[1], position[2] = index / size[0] / size[1];
}

}  // namespace

extern "C" {

// `grid` holds the size of a group and then the number of groups. Returns the bytes of threadgroup memory in use.
int dispatch(void (*entry)(void**), const unsigned* grid, void** slots) {
    std::fenv_t callers;
    std::fegetenv(&callers);
#ifdef __SSE__
    // Apple's GPUs flush denormal floats.
    __builtin_ia32_ldmxcsr(__builtin_ia32_stmxcsr() | 0x8040);
#endif
    kernel = entry;
    bound_slots = slots;
    threads.resize(grid[0] * grid[1] * grid[2]);
    threadgroup_memory.clear();
    for (unsigned group = 0; group < grid[3] * grid[4] * grid[5]; group++) {
        threadgroup_memory.clear();
        for (unsigned index = 0; index < threads.size(); index++) {
            Thread& thread = threads[index];
            unflatten(index, grid, thread.coordinates);
            unflatten(group, grid + 3, thread.coordinates + 3);
            std::copy(grid, grid + 6, thread.coordinates + 6);
            thread.state = State::fresh;
            thread.is_discarded = thread.is_helper = false;
        }
        run_group();
    }
    std::fesetenv(&callers);
    int bytes = 0;
    for (const auto& variable : threadgroup_memory) bytes += variable.second.size();
    return bytes;
}

unsigned __msl_exchange(const void* mine, unsigned size, void* all) {
    if (size) std::memcpy(threads[current].offered, mine, size);
    wait(State::in_wave);
    for (unsigned lane = 0; size && lane < __SIMD_WIDTH; lane++)
        std::memcpy((char*)all + lane * size, threads[current].gathered[lane], size);
    return threads[current].active;
}

void __msl_enter() { threads[current].position.push_back(0); }
void __msl_leave() { threads[current].position.pop_back(); }
void __msl_at(unsigned line) { threads[current].position.back() = line; }
void __msl_yield() { wait(State::ready); }
void __msl_barrier() { wait(State::at_barrier); }

void __msl_end_of_iteration(unsigned line) {
    __msl_at(line);
    __msl_exchange(nullptr, 0, nullptr);
}

const unsigned* __msl_coordinates() { return threads[current].coordinates; }
unsigned __msl_thread_index() { return current; }
bool* __msl_discarded() { return &threads[current].is_discarded; }
bool* __msl_helper() { return &threads[current].is_helper; }

// It starts as rubbish, so that a shader that relies on zeros fails.
void* __msl_threadgroup_variable(unsigned number, unsigned long size) {
    return threadgroup_memory.try_emplace(number, size, char(0xcd)).first->second.data();
}

void __msl_image_write_later(const __image* image, __position at, const __texel* texel) {
    threads[current].writes.push_back({image, at, *texel});
}

void __msl_fence() {
    for (const Write& write : threads[current].writes) __msl_image_write(write.image, write.at, &write.texel);
    threads[current].writes.clear();
}
}

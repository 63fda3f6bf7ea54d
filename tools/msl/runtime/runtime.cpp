// Runs a kernel's thread groups one after another, each thread on a stack of its own.
//
// A thread runs until it needs others. The lanes of a SIMD group that wait earliest in the program go on first, so
// lanes meet again after a branch or a loop. "Earliest" compares call stacks, which works because unoptimised code
// lies in memory in the order of its source.

#include <ucontext.h>

#include <algorithm>
#include <cstdlib>
#include <cstring>
#include <map>
#include <memory>
#include <vector>

#include "../stdlib/runtime.h"
#include "images.h"

namespace {

constexpr size_t STACK_BYTES = 256 << 10;

enum class State { ready, in_wave, at_barrier, done };

struct Thread {
    ucontext_t context;
    std::unique_ptr<char[]> stack{new char[STACK_BYTES]};
    State state;
    unsigned coordinates[12];
    // Return addresses, outermost first.
    std::vector<void*> position;
    char offered[__EXCHANGE_BYTES];
    char gathered[__SIMD_WIDTH][__EXCHANGE_BYTES];
    unsigned active;
    bool is_discarded;
    void* first_frame;
};

std::vector<Thread> threads;
unsigned current;
ucontext_t scheduler;
void (*kernel)(void** slots);
void** bound_slots;
std::map<unsigned, std::vector<char>> threadgroup_memory;

void start() {
#ifdef __SSE__
    // Apple's GPUs flush denormal floats. Each thread has its own control word.
    __builtin_ia32_ldmxcsr(__builtin_ia32_stmxcsr() | 0x8040);
#endif
    threads[current].first_frame = __builtin_frame_address(0);
    kernel(bound_slots);
    threads[current].state = State::done;
}

__attribute__((noinline)) void wait(State state) {
    Thread& self = threads[current];
    self.position.clear();
    for (void** frame = (void**)__builtin_frame_address(0); frame != self.first_frame; frame = (void**)frame[0])
        self.position.insert(self.position.begin(), frame[1]);
    self.state = state;
    swapcontext(&self.context, &scheduler);
}

// Lets the earliest waiting lanes of one SIMD group go on. Says whether there were any.
bool release_wave(unsigned first) {
    const unsigned count = std::min<size_t>(__SIMD_WIDTH, threads.size() - first);
    Thread* lanes = &threads[first];
    const Thread* earliest = nullptr;
    for (unsigned lane = 0; lane < count; lane++)
        if (lanes[lane].state == State::in_wave && (!earliest || lanes[lane].position < earliest->position))
            earliest = &lanes[lane];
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
    return active;
}

void run_group() {
    for (bool moved = true; moved;) {
        for (current = 0; current < threads.size(); current++)
            if (threads[current].state == State::ready) swapcontext(&scheduler, &threads[current].context);
        moved = false;
        for (unsigned first = 0; first < threads.size(); first += __SIMD_WIDTH) moved |= release_wave(first);
        if (moved) continue;
        for (Thread& thread : threads)
            if (thread.state == State::at_barrier) thread.state = State::ready, moved = true;
    }
}

void unflatten(unsigned index, const unsigned* size, unsigned* position) {
    position[0] = index % size[0], position[1] = index / size[0] % size[1], position[2] = index / size[0] / size[1];
}

}  // namespace

extern "C" {

// `grid` holds the size of a group and then the number of groups.
void dispatch(void (*entry)(void**), const unsigned* grid, void** slots) {
    kernel = entry;
    bound_slots = slots;
    threads.resize(grid[0] * grid[1] * grid[2]);
    for (unsigned group = 0; group < grid[3] * grid[4] * grid[5]; group++) {
        threadgroup_memory.clear();
        for (unsigned index = 0; index < threads.size(); index++) {
            Thread& thread = threads[index];
            unflatten(index, grid, thread.coordinates);
            unflatten(group, grid + 3, thread.coordinates + 3);
            std::copy(grid, grid + 6, thread.coordinates + 6);
            getcontext(&thread.context);
            thread.context.uc_stack = {thread.stack.get(), 0, STACK_BYTES};
            thread.context.uc_link = &scheduler;
            makecontext(&thread.context, start, 0);
            thread.state = State::ready;
            thread.is_discarded = false;
        }
        run_group();
    }
}

unsigned __msl_exchange(const void* mine, unsigned size, void* all) {
    if (size) std::memcpy(threads[current].offered, mine, size);
    wait(State::in_wave);
    for (unsigned lane = 0; size && lane < __SIMD_WIDTH; lane++)
        std::memcpy((char*)all + lane * size, threads[current].gathered[lane], size);
    return threads[current].active;
}

void __msl_end_of_iteration() { __msl_exchange(nullptr, 0, nullptr); }
void __msl_barrier() { wait(State::at_barrier); }
const unsigned* __msl_coordinates() { return threads[current].coordinates; }
unsigned __msl_thread_index() { return current; }
bool* __msl_discarded() { return &threads[current].is_discarded; }

// It starts as rubbish, so that a shader that relies on zeros fails.
void* __msl_threadgroup_variable(unsigned number, unsigned long size) {
    return threadgroup_memory.try_emplace(number, size, char(0xcd)).first->second.data();
}
}

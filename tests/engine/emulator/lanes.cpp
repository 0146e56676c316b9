// Runs a launch with one fiber for each lane, and all blocks at once. A lane runs until it must wait, and the
// next is drawn at random from a fixed seed. So a run repeats exactly, and a barrier that some lanes never
// reach is reported instead of hanging.
//
// ThreadSanitizer takes each fiber for a thread. This file is compiled without it, and tells it of only the
// orderings that CUDA promises: a block's barriers, a cluster's, and the start and end of a launch. A shuffle
// orders nothing.
#include <string.h>
#include <ucontext.h>

#include "cuda_words.h"

#ifdef FIND_RACES
#include <sanitizer/tsan_interface.h>
#else
static void* __tsan_get_current_fiber() { return nullptr; }
static void* __tsan_create_fiber(unsigned) { return nullptr; }
static void __tsan_switch_to_fiber(void*, unsigned) {}
static void __tsan_acquire(void*) {}
static void __tsan_release(void*) {}
constexpr unsigned __tsan_switch_to_fiber_no_sync = 1;
#endif

namespace {

constexpr int MOST_FIBERS = 2048, STACK_BYTES = 1 << 17, SHARED_BYTES = 4096;

struct Fiber {
  ucontext_t context;
  void* sanitizer;
  Place place;
  // A lane may reach its next barrier or shuffle before the others have left this one, so two are used in turn.
  unsigned barriers, cluster_barriers, shuffles;
  unsigned long long offered[2];
};

struct Block {
  alignas(16) char memory[SHARED_BYTES];
  int waiting, waiting_in_cluster;
  long orderings[2], cluster_orderings[2];
};

Fiber host, fibers[MOST_FIBERS], *ready[MOST_FIBERS], *running;
alignas(16) char stacks[MOST_FIBERS][STACK_BYTES];
Block blocks[MOST_FIBERS];
int waiting_in_warp[MOST_FIBERS], ready_count, unfinished;
long launch_start, launch_end;
unsigned long long seed = 1;
unsigned long (*kernel)(const void*);
const void* arguments;

void run_another() {
  Fiber* from = running;
  running = &host;
  if (ready_count) {
    seed = seed * 6364136223846793005 + 1442695040888963407;
    Fiber*& drawn = ready[(seed >> 33) % ready_count];
    running = drawn, drawn = ready[--ready_count];
  }
  if (running == from) return;
  __tsan_switch_to_fiber(running->sanitizer, __tsan_switch_to_fiber_no_sync);
  swapcontext(&from->context, &running->context);
}

void meet(int& waiting, Fiber* first, int count) {
  if (++waiting == count)
    while (waiting) ready[ready_count++] = first + --waiting;
  run_another();
}

void run_lane() {
  __tsan_acquire(&launch_start);
  kernel(arguments);
  __tsan_release(&launch_end);
  unfinished--;
  run_another();
}

}  // namespace

const Place& place() { return running->place; }
void* block_memory() { return blocks[blockIdx.x].memory; }

void __syncthreads() {
  Block& block = blocks[blockIdx.x];
  long* ordering = &block.orderings[running->barriers++ % 2];
  __tsan_release(ordering);
  meet(block.waiting, running - threadIdx.x, blockDim.x);
  __tsan_acquire(ordering);
}

unsigned __clusterRelativeBlockRank() { return blockIdx.x % place().cluster; }

// The first block of a cluster keeps its barrier.
static Block* cluster() { return blocks + blockIdx.x - __clusterRelativeBlockRank(); }

void __cluster_barrier_arrive() { __tsan_release(&cluster()->cluster_orderings[running->cluster_barriers % 2]); }

void __cluster_barrier_wait() {
  meet(cluster()->waiting_in_cluster, fibers + (cluster() - blocks) * blockDim.x, place().cluster * blockDim.x);
  __tsan_acquire(&cluster()->cluster_orderings[running->cluster_barriers++ % 2]);
}

void* __cluster_map_shared_rank(void* address, unsigned rank) {
  return cluster()[rank].memory + ((char*)address - blocks[blockIdx.x].memory);
}

unsigned long long exchange_in_warp(unsigned long long bits, int source) {
  int lane = threadIdx.x % warpSize, turn = running->shuffles++ % 2;
  Fiber* warp = running - lane;
  running->offered[turn] = bits;
  meet(waiting_in_warp[warp - fibers], warp, warpSize);
  return warp[source].offered[turn];
}

// Returns the number of lanes that could not finish.
extern "C" int launch(decltype(kernel) entry, const void* args, unsigned grid, unsigned lanes, int warp_size,
                      unsigned cluster) {
  kernel = entry, arguments = args, unfinished = grid * lanes;
  if (unfinished > MOST_FIBERS) return unfinished;
  for (unsigned block = 0; block < grid; block++) {
    memset(blocks[block].memory, 0xA5, SHARED_BYTES);  // shared memory starts out undefined
    blocks[block].waiting = blocks[block].waiting_in_cluster = 0;
  }
  for (unsigned i = 0; i < grid * lanes; i++) {
    Fiber& fiber = fibers[i];
    if (!fiber.sanitizer) fiber.sanitizer = __tsan_create_fiber(0);
    fiber.place = {{i % lanes}, {i / lanes}, {lanes}, {grid}, warp_size, cluster};
    fiber.barriers = fiber.cluster_barriers = fiber.shuffles = waiting_in_warp[i] = 0;
    getcontext(&fiber.context);
    fiber.context.uc_stack.ss_sp = stacks[i];
    fiber.context.uc_stack.ss_size = STACK_BYTES;
    makecontext(&fiber.context, run_lane, 0);
    ready[ready_count++] = &fiber;
  }
  host.sanitizer = __tsan_get_current_fiber();
  running = &host;
  __tsan_release(&launch_start);
  run_another();
  __tsan_acquire(&launch_end);
  return unfinished;
}

// Launches on the GPU. In a wide kernel, each cluster of blocks first works as one team on the long items, and
// its blocks then part for the rest. Only CUDA's own barriers are used, and no team ever waits for another.
#pragma once

#include "team_gpu.cuh"

template <class Kernel, bool CLUSTERS>
INLINE void run_items(const typename Kernel::Args& args) {
  __shared__ TeamMemory memory;
  int items = Kernel::items(args), long_items = CLUSTERS ? Kernel::long_items(args, gridDim.x) : 0;
  int* tickets = Kernel::tickets(args);
  for (bool wide = long_items > 0;; wide = false) {
    int first = wide ? 0 : long_items, last = wide ? long_items : items, blocks = wide ? WIDE_BLOCKS : 1;
    int item = first + blockIdx.x / blocks;
    if ((tickets ? first : item) < last) {
      for (Team team(memory, CLUSTERS, wide);; item += gridDim.x / blocks) {
        if (tickets) item = first + team.sum(1, [&](int) { return team.draw(tickets[wide]); });
        if (item >= last) break;
        Kernel::run(team, args, item);
        team.sync();
      }
    }
    if (!wide) return;
  }
}

#define ENTRY(lanes) extern "C" __global__ void __launch_bounds__(lanes, 1)

#define KERNEL(name, Kernel, lanes) \
  ENTRY(lanes) name(const Kernel::Args args) { run_items<Kernel, false>(args); }

#define WIDE_KERNEL(name, Kernel, lanes) \
  ENTRY(lanes) __cluster_dims__(WIDE_BLOCKS) name(const Kernel::Args args) { run_items<Kernel, true>(args); }

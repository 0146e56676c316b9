// The CPU build of the kernels, with a team that times each item and counts its steps. benchmarks/span.py
// includes this file before kernels/gpumod.cu, so the package's own build carries none of it.
#include <chrono>
#include <vector>

#define Team PlainTeam
#include "team_cpu.h"
#undef Team

// A pass is one turn of all of a team's lanes. The barriers are those that team_gpu.cuh has in each word.
struct Team : PlainTeam {
  int lanes = 1, passes = 0, barriers = 0;

  INLINE void step(int elements, int syncs) { passes += (elements + lanes - 1) / lanes, barriers += syncs; }
  INLINE void sync() { step(0, 1); }

#define COUNTED(word, parameters, arguments, elements, syncs) \
  INLINE auto word parameters {                               \
    step(elements, syncs);                                    \
    return PlainTeam::word arguments;                         \
  }
  COUNTED(share, (int count, auto work), (count, work), count, 0)
  COUNTED(each, (int count, auto work), (count, work), count, 1)
  COUNTED(scatter, (int count, auto work), (count, work), count, 1)
  COUNTED(once, (auto work), (work), 1, 2)
  COUNTED(emit, (auto* list, int count, auto work), (list, count, work), count, 1)
  COUNTED(find, (auto* list, int count, auto wanted), (list, count, wanted), count, 1)
  COUNTED(sum, (int count, auto value), (count, value), count, 2)
  COUNTED(greatest, (int count, auto floor, auto value), (count, floor, value), count, 2)
};

#include "launch_cpu.h"

struct Item {
  int launch, phase, nanoseconds, passes, barriers;
};
static std::vector<Item> items;
static int launches;

template <class Kernel>
PASS void run_item(Team& team, const typename Kernel::Args& args, int item) {
  Kernel::run(team, args, item);
}

template <class Kernel>
void count_rounds(typename Kernel::Args args, int lanes, int rounds) {
  for (; rounds; rounds--)
    for (args.phase = 0; args.phase < Kernel::PHASES; args.phase++, launches++)
      for (int item = 0, count = Kernel::items(args); item < count; item++) {
        Team team{{0}, lanes};
        auto started = std::chrono::steady_clock::now();
        run_item<Kernel>(team, args, item);
        int nanoseconds = int((std::chrono::steady_clock::now() - started).count());
        items.push_back({launches, int(args.phase), nanoseconds, team.passes, team.barriers + 1});
      }
}

#undef KERNEL
#define KERNEL(name, Kernel, lanes) \
  EXPORT void name(const Kernel::Args* args, int, int rounds) { count_rounds<Kernel>(*args, lanes, rounds); }

// Hands over the items so far, if there is a place for them, and says how many they are.
EXPORT int take_items(Item* place) {
  int count = int(items.size());
  if (place) std::memcpy(place, items.data(), count * sizeof(Item)), items.clear();
  return count;
}

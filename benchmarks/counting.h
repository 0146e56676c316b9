// The CPU build of the kernels, with a team that times each item and counts its steps. benchmarks/span.py
// includes this file before kernels/gpumod.cu, so the package's own build carries none of it.
//
// THREADS and MULTIPROCESSORS say what device the items are for. One of the two is 0.
#include <algorithm>
#include <chrono>
#include <vector>

#define Team PlainTeam
#include "team_cpu.h"
#undef Team

INLINE long long now() { return std::chrono::steady_clock::now().time_since_epoch().count(); }

// A pass is one turn of all of a team's lanes. The barriers are those that team_gpu.cuh has in each word.
struct Team : PlainTeam {
  int lanes = 1, passes = 0, barriers = 0, reductions = 0;
  int saved = 0;  // the nanoseconds of the parts that other threads would have taken

  int announced = 0;
  long long awaited = 0;

  static constexpr bool CAN_WAIT = THREADS > 0;
  INLINE void announce(int&) { announced = 1; }
  INLINE void await(const int&, int) { awaited = now(); }

  Team(int index, Board* errands = nullptr, int threads = 1) : PlainTeam{index, errands, threads} {}

  INLINE void step(int elements, int syncs) { passes += (elements + lanes - 1) / lanes, barriers += syncs; }
  INLINE void sync() { step(0, 1); }

#define COUNTED(word, parameters, arguments, counting) \
  INLINE auto word parameters {                        \
    counting;                                          \
    return PlainTeam::word arguments;                  \
  }
  COUNTED(share, (int count, auto work), (count, work), step(count, 0))
  COUNTED(each, (int count, auto work), (count, work), step(count, 1))
  COUNTED(scatter, (int count, auto work), (count, work), step(count, 1))
  COUNTED(once, (auto work), (work), step(1, 2))
  COUNTED(emit, (auto* list, int count, auto work), (list, count, work), step(count, 1))
  COUNTED(find, (auto* list, int count, auto wanted), (list, count, wanted), step((count + 7) / 8, 1))
  COUNTED(sum, (int count, auto value), (count, value), (step(count, 1), reductions++))
  COUNTED(greatest, (int count, auto floor, auto value), (count, floor, value), (step(count, 1), reductions++))

  // With no helpers, the board's poster does every part itself.
  INLINE void divide(int count, long long most_parts, auto work) {
    int longest = 0;
    PlainTeam::divide(count, most_parts, [&](int first, int last) {
      long long started = now();
      work(first, last);
      int nanoseconds = int(now() - started);
      saved += nanoseconds, longest = nanoseconds > longest ? nanoseconds : longest;
    });
    saved -= longest, sync();
  }
};

#include "arguments.cuh"
#include "launch_cpu.h"

struct Item {
  int launch, phase, blocks, nanoseconds, saved, announces, after_waiting, passes, barriers, reductions;
};
static std::vector<Item> items;
static int launches;

template <class Kernel>
PASS void run_item(Team& team, const typename Kernel::Args& args, int item) {
  Kernel::run(team, args, item);
}

template <class Kernel>
void count_rounds(typename Kernel::Args args, int lanes, bool clusters, int rounds) {
  Board errands;
  for (; rounds; rounds--)
    for (args.phase = 0; args.phase < Kernel::PHASES; args.phase++, launches++) {
      int count = Kernel::items(args), fed = int(std::min<Count>(THREADS, Kernel::threads(args)));
      int long_items = clusters ? Kernel::long_items(args, MULTIPROCESSORS / WIDE_BLOCKS * WIDE_BLOCKS) : 0;
      for (int item = 0; item < count; item++) {
        // The other threads are idle, but for those that have the launch's other items.
        Team team(0, &errands, fed - count + 1);
        int blocks = item < long_items ? WIDE_BLOCKS : 1;
        team.lanes = lanes * blocks;
        if (Kernel::tickets(args)) team.sum(1, [](int) { return 0; });
        long long started = now();
        run_item<Kernel>(team, args, item);
        long long ended = now();
        items.push_back({launches, int(args.phase), blocks, int(ended - started), team.saved, team.announced,
                         team.awaited ? int(ended - team.awaited) : 0, team.passes, team.barriers + 2,
                         team.reductions});
      }
    }
}

#undef KERNEL
#define KERNEL(name, Kernel, lanes)                                    \
  EXPORT void name(const Kernel::Args* args, int, int rounds) {        \
    count_rounds<Kernel>(*args, lanes, false, rounds);                 \
  }                                                                    \
  EXPORT void name##_wide(const Kernel::Args* args, int, int rounds) { \
    count_rounds<Kernel>(*args, lanes, true, rounds);                  \
  }

// Hands over the items so far, if there is a place for them, and says how many they are.
EXPORT int take_items(Item* place) {
  int count = int(items.size());
  if (place) std::memcpy(place, items.data(), count * sizeof(Item)), items.clear();
  return count;
}

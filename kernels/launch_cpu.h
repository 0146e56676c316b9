// Launches on the CPU. Threads live for one call, which is safe under fork and needs no OpenMP.
#pragma once

#include <atomic>
#include <chrono>
#include <system_error>
#include <thread>
#include <vector>

#include "team_cpu.h"

#define EXPORT extern "C" __attribute__((visibility("default")))

// The calling thread and its helpers, of which a launch takes as many as it can feed.
template <class Kernel>
class Workforce {
 public:
  Workforce(const typename Kernel::Args& args, int most) : args(args), most(most) {}

  ~Workforce() {
    threads.store(0, std::memory_order_relaxed);
    for (std::thread& helper : helpers) helper.join();
  }

  void launch(int phase) {
    args.phase = phase;
    int items = Kernel::items(args), wanted = most > 1 && items ? hire(Kernel::threads(args)) : 1;
    if (wanted < 2) {
      for (int item = 0; item < items; item++) run({0}, item);
      return;
    }
    if (wanted != threads.load(std::memory_order_relaxed)) threads.store(wanted, std::memory_order_relaxed);
    if (items == 1) work(0, 0);
    else board.run(items, 0, work, &errands);
  }

 private:
  typename Kernel::Args args;
  int most;
  std::vector<std::thread> helpers;
  Board board, errands;
  alignas(64) std::atomic<int> threads{1};  // that may take items; 0 dismisses the helpers
  struct {
    Workforce& force;
    void operator()(int thread, int item) const {
      force.run({thread, &force.errands, force.threads.load(std::memory_order_relaxed)}, item);
    }
  } work{*this};

  PASS void run(Team team, int item) { Kernel::run(team, args, item); }

  void help(int thread) {
    for (int spins = 0, working; (working = threads.load(std::memory_order_relaxed));)
      if (thread < working && (board.take(thread) || errands.take(thread))) spins = 0;
      else idle(spins++);
  }

  // Returns how many threads there are for the work.
  int hire(long long wanted) {
    try {
      for (int thread = int(helpers.size()) + 1; thread < wanted && thread < most; thread++)
        helpers.emplace_back([this, thread] { help(thread); });
    } catch (const std::system_error&) {
      most = int(helpers.size()) + 1;  // the system allows no more, so these do the work
    }
    return wanted < most ? int(wanted) : most;
  }
};

// Removals can turn dear without warning, so rounds also stop once they have taken too long for Ctrl-C to wait.
template <class Kernel>
void run_rounds(const typename Kernel::Args& args, int threads, int rounds) {
  auto deadline = std::chrono::steady_clock::now() + std::chrono::milliseconds(400);
  Workforce<Kernel> force(args, threads);
  do {
    for (int phase = 0; phase < Kernel::PHASES; phase++) force.launch(phase);
  } while (--rounds && std::chrono::steady_clock::now() < deadline);
}

#define KERNEL(name, Kernel, lanes)                                     \
  EXPORT void name(const Kernel::Args* args, int threads, int rounds) { \
    run_rounds<Kernel>(*args, threads, rounds);                         \
  }

// Python compares this with the files, since an editable install does not rebuild by itself.
EXPORT const char* source_hash() { return SOURCE_HASH; }

// The widest build that this processor can run: 0 plain, 1 AVX2, 2 AVX-512.
EXPORT int vector_level() {
#ifdef __x86_64__
  if (!__builtin_cpu_supports("avx2") || !__builtin_cpu_supports("bmi2")) return 0;
  return 1 + (__builtin_cpu_supports("avx512bw") && __builtin_cpu_supports("avx512vl") &&
              __builtin_cpu_supports("avx512dq") && __builtin_cpu_supports("avx512vbmi2"));
#else
  return 0;
#endif
}

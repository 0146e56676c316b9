// A board on which one thread posts items of work, and from which any thread takes them.
//
// There are no barriers. The poster waits only for the items that were taken, so a thread that the system has
// put aside holds nobody up.
#pragma once

#include <atomic>
#include <cstdint>
#include <thread>
#ifdef __SSE2__
#include <immintrin.h>
#endif

inline void idle(int spins) {
  if (spins > 2000) return std::this_thread::yield();
#ifdef __SSE2__
  _mm_pause();
#endif
}

class Board {
 public:
  // work(thread, item) for each item. Until the last has ended, this thread helps with the errands, if any.
  template <class F>
  void run(int items, int thread, const F& work, Board* errands = nullptr) {
    if (posted.exchange(true, std::memory_order_acquire)) {  // by another thread, so this one gets no help
      for (int item = 0; item < items; item++) work(thread, item);
      return;
    }
    job = &work, call = [](const void* job, int thread, int item) { (*(const F*)job)(thread, item); };
    unfinished.store(items - 1, std::memory_order_relaxed);
    tickets.store(uint64_t(items) << 32 | 1, std::memory_order_release);
    call(job, thread, 0);
    take(thread);
    for (int spins = 0; unfinished.load(std::memory_order_acquire); spins++)
      if (!errands || !errands->take(thread)) idle(spins);
    posted.store(false, std::memory_order_release);
  }

  // Does items until none is left, and says whether there were any.
  bool take(int thread) {
    int done = 0;
    uint64_t ticket = tickets.load(std::memory_order_relaxed);
    while (uint32_t(ticket) < ticket >> 32) {
      if (!tickets.compare_exchange_weak(ticket, ticket + 1, std::memory_order_acquire)) continue;
      call(job, thread, int(uint32_t(ticket))), done++;
      ticket = tickets.load(std::memory_order_relaxed);
    }
    if (done) unfinished.fetch_sub(done, std::memory_order_release);
    return done;
  }

 private:
  alignas(64) std::atomic<uint64_t> tickets{0};  // the number of items, then the next one to be taken
  const void* job;
  void (*call)(const void*, int, int);
  alignas(64) std::atomic<int> unfinished{0};
  alignas(64) std::atomic<bool> posted{false};
};

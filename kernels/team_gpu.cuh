// The team vocabulary on the GPU. A team shares one item's work among its lanes. It is one block or, from sm_90
// on, a wide team: a cluster of WIDE_BLOCKS blocks.
//
// Every lane of a team runs the same code with the same values, except inside the functions that are passed
// to these words. Each word that takes one, but for `share`, ends with a barrier.
#pragma once

#define INLINE __device__ __forceinline__
#define PASS INLINE

using Byte = unsigned char;
using Word = unsigned long long;

#include "arguments.cuh"

constexpr int MOST_WARPS = 32;

#if __CUDA_ARCH__ >= 900
INLINE unsigned place_in_cluster() { return __clusterRelativeBlockRank(); }
INLINE void sync_cluster() { __cluster_barrier_arrive(), __cluster_barrier_wait(); }

// The same place in the shared memory of another block of this cluster.
template <class T>
INLINE T* in_block(unsigned block, T* place) {
  return (T*)__cluster_map_shared_rank(place, block);
}
#else
INLINE unsigned place_in_cluster() { return 0; }
INLINE void sync_cluster() {}

template <class T>
INLINE T* in_block(unsigned, T* place) {
  return place;
}
#endif

// What one turn of a lane adds to a list, with at most one of these calls.
template <class T>
struct List {
  int first = 0, count = 0;
  unsigned bits = 0;

  INLINE void push_if(bool keep, T value) { first = value, count = keep; }

  // first, first + 1, ...
  INLINE void push_range(int from, int length) { first = from, count = length; }

  // first + k, for each bit k of the eight that is set.
  INLINE void push_bits(int from, unsigned set) { first = from, count = __popc(set), bits = set; }

  INLINE void write(T* place) {
#pragma unroll 1
    for (int k = 0; k < count; k++, bits &= bits - 1) place[k] = T(first + (bits ? __ffs(bits) - 1 : k));
  }
};

// Words take these in turn, and so need no barrier before they clear one or use it again.
struct TeamMemory {
  unsigned counters[3];
  long long of_warp[2][MOST_WARPS], of_block[2][WIDE_BLOCKS];
};

struct Team {
  bool wide;
  int lane, lanes, index;
  TeamMemory& memory;
  unsigned* counters;  // of the team's first block
  unsigned list_turn = 0, sum_turn = 0;

  INLINE Team(TeamMemory& memory, bool in_cluster, bool wide) : wide(wide), memory(memory) {
    unsigned block = wide ? place_in_cluster() : 0;
    lane = block * blockDim.x + threadIdx.x, lanes = blockDim.x * (wide ? WIDE_BLOCKS : 1);
    index = blockIdx.x - block;
    // In a cluster even a block's own address is mapped. NVRTC 13 turns a choice between the two kinds into 0.
    counters = in_cluster ? in_block(place_in_cluster() - block, memory.counters) : memory.counters;
    if (leads()) memory.counters[0] = 0;
    sync();
  }

  INLINE bool leads() const { return lane == 0; }

  INLINE void sync() {
    if (wide) sync_cluster();
    else __syncthreads();
  }

  // work(i) for each i below count. With the same count, a lane always gets the same i.
  template <class F>
  INLINE void share(int count, F work) {
    for (int i = lane; i < count; i += lanes) work(i);
  }

  template <class F>
  INLINE void each(int count, F work) {
    share(count, work);
    sync();
  }

  // As `each`, for items that add to shared places.
  template <class F>
  INLINE void scatter(int count, F work) {
    each(count, work);
  }

  // work(first, last) shares a part of the range below count. On the CPU, idle threads take some of the parts.
  template <class F>
  INLINE void divide(int count, Count, F work) {
    work(0, count);
    sync();
  }

  // One lane works, once the others have finished reading.
  template <class F>
  INLINE void once(F work) {
    sync();
    if (leads()) work();
    sync();
  }

  // work(i, out) adds to a new list, in an arbitrary order, and its length is returned. A warp takes the room for
  // all its lanes at once, since thousands of lanes would queue at the counter.
  template <class T, class F>
  INLINE int emit(T* list, int count, F work) {
    unsigned* counter = counters + list_turn;
    unsigned in_warp = threadIdx.x % warpSize;
    list_turn = list_turn == 2 ? 0 : list_turn + 1;
    if (leads()) memory.counters[list_turn] = 0;
    for (int i = lane; i - int(in_warp) < count; i += lanes) {
      List<T> out;
      if (i < count) work(i, out);
      unsigned before = 0, total = out.count, room = 0;
      for (int step = 1; step < warpSize; step *= 2) {
        unsigned others = __shfl_xor_sync(~0u, total, step);
        before += in_warp & step ? others : 0, total += others;
      }
      if (total && !in_warp) room = atomicAdd(counter, total);
      out.write(list + __shfl_sync(~0u, room, 0) + before);
    }
    sync();
    return int(*counter);
  }

  // Lists each i for which wanted(i). A lane asks for eight at a time, so that their loads overlap.
  template <class T, class F>
  INLINE int find(T* list, int count, F wanted) {
    return emit(list, (count + 7) / 8, [&](int group, List<T>& out) {
      unsigned bits = 0;
      for (int k = 0, i = 8 * group; k < 8; k++, i++)
        bits |= unsigned(wanted(min(i, count - 1)) & (i < count)) << k;
      out.push_bits(8 * group, bits);
    });
  }

  template <class F>
  INLINE auto sum(int count, F value) {
    using T = decltype(value(0));
    return reduce(count, T(0), value, [](T a, T b) { return a + b; });
  }

  template <class T, class F>
  INLINE T greatest(int count, T floor, F value) {
    return reduce(count, floor, value, [](T a, T b) { return b > a ? b : a; });
  }

  INLINE void add(double& sum, double value) { atomicAdd(&sum, value); }

  // A store that other lanes may be making too, with the same value.
  template <class T>
  INLINE void put(T& place, T value) {
    __stwb(&place, value);
  }

  // A CPU thread can wait until earlier items of its launch have announced their end. A block never does, since
  // nothing promises that they are running. What it needs must come from an earlier launch.
  static constexpr bool CAN_WAIT = false;
  INLINE void announce(int&) {}
  INLINE void await(const int&, int) {}

  // The next number from a counter that other teams draw from too.
  INLINE int draw(int& counter) { return atomicAdd(&counter, 1); }

  // Sets a flag that other teams may be setting too.
  INLINE void raise(int& flag) { atomicOr(&flag, 1); }

  // ANDs the value into a mark of one or two bytes. True for the one lane that found it all ones.
  template <class T>
  INLINE bool claim(T& mark, T value) {
    unsigned offset = (unsigned long long)&mark % 4, shift = 8 * offset;
    unsigned* word = (unsigned*)((Byte*)&mark - offset);
    return T(atomicAnd(word, ~(unsigned(T(~value)) << shift)) >> shift) == T(-1);
  }

  // Every lane gets the same result, to the last bit, so all take the same branches afterwards.
  template <class T, class F, class Join>
  INLINE T reduce(int count, T result, F value, Join join) {
    share(count, [&](int i) { result = join(result, value(i)); });
    for (int step = warpSize / 2; step; step /= 2) result = join(result, T(__shfl_xor_sync(~0u, +result, step)));
    auto join_all = [&](const T* parts, unsigned count) {
      result = parts[0];
      for (unsigned k = 1; k < count; k++) result = join(result, parts[k]);
    };
    T *of_warp = (T*)memory.of_warp[sum_turn], *of_block = (T*)memory.of_block[sum_turn];
    sum_turn ^= 1;
    if (threadIdx.x % warpSize == 0) of_warp[threadIdx.x / warpSize] = result;
    __syncthreads();
    join_all(of_warp, blockDim.x / warpSize);
    if (wide) {
      for (unsigned block = threadIdx.x; block < WIDE_BLOCKS; block += blockDim.x)
        in_block(block, of_block)[place_in_cluster()] = result;
      sync_cluster();
      join_all(of_block, WIDE_BLOCKS);
    }
    return result;
  }
};

// Bit k says whether the table has this value at places[k], for eight places aligned to 16 bytes.
template <class T>
INLINE unsigned matches(const unsigned short* places, const T* table, T value) {
  struct alignas(16) Words {
    unsigned long long at[2];
  } words = *(const Words*)places;  // one load instead of eight
  unsigned bits = 0;
  for (int k = 0; k < 8; k++) bits |= unsigned(table[words.at[k / 4] >> k % 4 * 16 & 0xFFFF] == value) << k;
  return bits;
}

INLINE long long bits_of(double value) { return __double_as_longlong(value); }
INLINE double from_bits(long long bits) { return __longlong_as_double(bits); }

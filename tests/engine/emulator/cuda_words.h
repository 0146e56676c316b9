// The words of CUDA that kernels/team_gpu.cuh and launch_gpu.cuh use, for the host's compiler. lanes.cpp runs the
// lanes.
#pragma once

#include <math.h>
#include <string.h>

#define __CUDACC__
#define __device__
#define __forceinline__ inline
#define __global__
#define __launch_bounds__(...)
#define __cluster_dims__(...)

struct Index {
  unsigned x;
};

struct Place {
  Index lane, block, lanes, blocks;
  int warp_size;
  unsigned cluster;  // its blocks
};

const Place& place();
void* block_memory();
void __syncthreads();
unsigned long long exchange_in_warp(unsigned long long bits, int source);
unsigned __clusterRelativeBlockRank();
void __cluster_barrier_arrive();
void __cluster_barrier_wait();
void* __cluster_map_shared_rank(void* address, unsigned rank);

#define threadIdx (place().lane)
#define blockIdx (place().block)
#define blockDim (place().lanes)
#define gridDim (place().blocks)
#define warpSize (place().warp_size)

// Turns the one declaration `__shared__ TeamMemory memory;` into a reference to the block's own memory.
#define __shared__                                   \
  TeamMemory& memory = *(TeamMemory*)block_memory(); \
  if (false)

template <class T>
T __shfl_sync(unsigned, T value, int source) {
  unsigned long long bits = 0;
  memcpy(&bits, &value, sizeof value);
  bits = exchange_in_warp(bits, source);
  memcpy(&value, &bits, sizeof value);
  return value;
}

template <class T>
T __shfl_xor_sync(unsigned mask, T value, int lane_mask) {
  return __shfl_sync(mask, value, threadIdx.x % warpSize ^ lane_mask);
}

// As in CUDA, atomics order nothing else. A lane is never interrupted, so a load and a store make one.
template <class T>
void __stwb(T* address, T value) {
  __atomic_store(address, &value, __ATOMIC_RELAXED);
}

template <class T, class F>
T update(T* address, F change) {
  T old;
  __atomic_load(address, &old, __ATOMIC_RELAXED);
  __stwb(address, change(old));
  return old;
}

template <class T>
T atomicAdd(T* address, T value) {
  return update(address, [=](T old) { return old + value; });
}

template <class T>
T atomicAnd(T* address, T value) {
  return update(address, [=](T old) { return old & value; });
}

template <class T>
T atomicOr(T* address, T value) {
  return update(address, [=](T old) { return old | value; });
}

inline int min(int a, int b) { return a < b ? a : b; }
inline int __popc(unsigned bits) { return __builtin_popcount(bits); }
inline int __ffs(int bits) { return __builtin_ffs(bits); }
inline long long __double_as_longlong(double value) { return __builtin_bit_cast(long long, value); }
inline double __longlong_as_double(long long bits) { return __builtin_bit_cast(double, bits); }

// Calls a kernel with its one argument, and says how large the compiler takes that to be.
template <class Args>
unsigned long call(void (*kernel)(Args), const void* args) {
  if (args) kernel(*(const Args*)args);
  return sizeof(Args);
}

// The team vocabulary on the CPU. A team is one thread, and its lanes are those of the vector registers.
// team_gpu.cuh says what each word means. Lists are written without branches, which is why they need SLACK.
#pragma once

#include <cmath>
#include <cstdint>
#include <cstring>
#ifdef __SSE2__
#include <immintrin.h>
#endif

#include "board_cpu.h"

#define INLINE inline __attribute__((always_inline))
// A function of its own, whose loops then have the registers to themselves.
#define PASS inline __attribute__((noinline, flatten))

#ifdef __cpp_char8_t
using Byte = char8_t;  // unlike unsigned char it aliases nothing, so pointers stay in registers
#else
using Byte = unsigned char;
#endif

typedef uint64_t Word __attribute__((may_alias));

typedef int EightInts __attribute__((vector_size(32), aligned(4)));

// For each byte, the places of its set bits.
struct BitPlaces {
  int places[256][8];
  int counts[256];
  constexpr BitPlaces() : places(), counts() {
    for (int bits = 0; bits < 256; bits++)
      for (int k = 0; k < 8; k++)
        if (bits >> k & 1) places[bits][counts[bits]++] = k;
  }
};
alignas(64) constexpr BitPlaces BIT_PLACES;

// One bit for each of 64 bytes that are all zeros or all ones.
INLINE uint64_t pack_flags(const unsigned char* flags) {
#if defined(__AVX512BW__)
  return _mm512_movepi8_mask(_mm512_loadu_si512(flags));
#else
  uint64_t bits = 0;
#if defined(__AVX2__)
  for (int k = 0; k < 64; k += 32)
    bits |= uint64_t(unsigned(_mm256_movemask_epi8(_mm256_loadu_si256((const __m256i*)(flags + k))))) << k;
#else
  for (int k = 0; k < 64; k += 8) {
    uint64_t word;
    std::memcpy(&word, flags + k, 8);
    bits |= ((word & 0x0101010101010101) * 0x0102040810204080 >> 56) << k;
  }
#endif
  return bits;
#endif
}

template <class T>
struct List {
  T* end;

  INLINE void push_if(bool keep, T value) { *end = value, end += keep; }

  INLINE void push_range(int first, int count) {
    EightInts values = EightInts{0, 1, 2, 3, 4, 5, 6, 7} + first;
    int k = 0;
    do *(EightInts*)(end + k) = values, values += 8;
    while ((k += 8) < count);
    end += count;
  }

  INLINE void push_bits(int first, unsigned bits) {
    *(EightInts*)end = *(const EightInts*)BIT_PLACES.places[bits] + first;
    end += BIT_PLACES.counts[bits];
  }

  INLINE void push_64_bits(int first, uint64_t bits) {
#ifdef __AVX512VBMI2__
    typedef short Shorts __attribute__((vector_size(64)));
    Shorts values = {0,  1,  2,  3,  4,  5,  6,  7,  8,  9,  10, 11, 12, 13, 14, 15,
                     16, 17, 18, 19, 20, 21, 22, 23, 24, 25, 26, 27, 28, 29, 30, 31};
    for (int half = 0; half < 64; half += 32) {
      __m512i places = (__m512i)(values + short(first + half));
      _mm512_storeu_si512(end, _mm512_maskz_compress_epi16(bits >> half, places));
      end += __builtin_popcount(uint32_t(bits >> half));
    }
#else
    for (; bits; bits &= bits - 1) *end++ = T(first + __builtin_ctzll(bits));
#endif
  }
};

struct Team {
  int index;
  Board* errands = nullptr;  // on which idle threads look for work, if there are any
  int threads = 1;

  INLINE bool leads() const { return true; }
  INLINE void sync() {}

  template <class F>
  INLINE void share(int count, F work) {
    for (int i = 0; i < count; i++) work(i);
  }

  template <class F>
  INLINE void each(int count, F work) {
    share(count, work);
  }

  // Neighbouring items often add to the same place, and would wait for each other. So take four streams.
  template <class F>
  INLINE void scatter(int count, F work) {
    int part = count / 4;
    for (int i = 0; i < part; i++)
      for (int k = 0; k < 4; k++) work(i + k * part);
    for (int i = 4 * part; i < count; i++) work(i);
  }

  // The parts are whole cache lines of bytes.
  template <class F>
  INLINE void divide(int count, long long most_parts, F work) {
    int parts = most_parts < threads ? int(most_parts) : threads;
    if (parts < 2) return work(0, count);
    int length = (count / parts + 64) / 64 * 64;
    errands->run((count + length - 1) / length, index, [&](int, int part) {
      work(part * length, (part + 1) * length < count ? (part + 1) * length : count);
    });
  }

  template <class F>
  INLINE void once(F work) {
    work();
  }

  template <class T, class F>
  INLINE int emit(T* list, int count, F work) {
    List<T> out{list};
    for (int i = 0; i < count; i++) work(i, out);
    return int(out.end - list);
  }

  template <class F>
  INLINE int find(unsigned short* list, int count, F wanted) {
    using Out = List<unsigned short>;
    if (count < 64) return emit(list, count, [&](int i, Out& out) { out.push_if(wanted(i), i); });
    Out out{list};
    for (int i = 0; i < count; i += 64) {
      int first = i + 64 <= count ? i : count - 64;  // the last block overlaps the one before
      unsigned char flags[64];
      for (int k = 0; k < 64; k++) flags[k] = wanted(first + k) ? 0xFF : 0;
      out.push_64_bits(i, pack_flags(flags) >> (i - first));
    }
    return int(out.end - list);
  }

  template <class F>
  INLINE auto sum(int count, F value) {
    decltype(value(0)) total = 0;
    for (int i = 0; i < count; i++) total += value(i);
    return total;
  }

  template <class T, class F>
  INLINE T greatest(int count, T floor, F value) {
    for (int i = 0; i < count; i++) {
      T next = value(i);
      floor = next > floor ? next : floor;
    }
    return floor;
  }

  INLINE void add(double& sum, double value) { sum += value; }

  template <class T>
  INLINE void put(T& place, T value) {
    __atomic_store_n(&place, value, __ATOMIC_RELAXED);
  }

  static constexpr bool CAN_WAIT = true;
  INLINE void announce(int& count) { __atomic_fetch_add(&count, 1, __ATOMIC_RELEASE); }
  INLINE void await(const int& count, int wanted) {
    for (int spins = 0; __atomic_load_n(&count, __ATOMIC_ACQUIRE) < wanted; spins++) idle(spins);
  }

  INLINE int draw(int& counter) { return __atomic_fetch_add(&counter, 1, __ATOMIC_RELAXED); }

  INLINE void raise(int& flag) { __atomic_store_n(&flag, 1, __ATOMIC_RELAXED); }

  template <class T>
  INLINE bool claim(T& mark, T value) {
    T old = mark;
    mark = old & value;
    return old == T(-1);
  }
};

template <class T>
INLINE unsigned matches(const unsigned short* places, const T* table, T value) {
#ifdef __x86_64__
  if (sizeof(T) == 1) {
    uint64_t found = 0;
    for (int k = 0; k < 8; k++) found |= uint64_t(table[places[k]]) << 8 * k;
    return _mm_movemask_epi8(_mm_cmpeq_epi8(_mm_cvtsi64_si128(found), _mm_set1_epi8(value))) & 0xFF;
  }
#endif
  unsigned bits = 0;
  for (int k = 7; k >= 0; k--) bits = 2 * bits + (table[places[k]] == value);
  return bits;
}

// Doubles of one sign are ordered as their bits are, and a compiler vectorises the maximum of integers.
INLINE long long bits_of(double value) {
  long long bits;
  std::memcpy(&bits, &value, sizeof bits);
  return bits;
}

INLINE double from_bits(long long bits) {
  double value;
  std::memcpy(&value, &bits, sizeof value);
  return value;
}

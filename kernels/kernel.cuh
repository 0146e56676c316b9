// A kernel is a struct that says how many independent items of work a launch has, and how one team does one:
//
//   using Args = ...;                            its one argument, a struct from arguments.cuh
//   static int items(args)                       must not read anything that the same launch writes
//   static Count threads(args)                   how many CPU threads the items can feed
//   static void run(team, args, item)
#pragma once

#include "arguments.cuh"

// What a kernel may also say, with the usual answers.
struct PlainKernel {
  // The launches that make one round, told apart by args.phase.
  static constexpr int PHASES = 1;

  // How many of the first items are long enough for a wide team, if the GPU has this many blocks.
  template <class Args>
  static INLINE int long_items(const Args&, int) {
    return 0;
  }

  // Two zeroed counters, from which the GPU's teams draw the long items and the rest. Without them, the items
  // are dealt out in turn.
  template <class Args>
  static INLINE int* tickets(const Args&) {
    return nullptr;
  }
};

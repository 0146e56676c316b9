// The commonality of each edge, C = (k + 1) / sqrt(n m), with n and m the degrees of its ends and k their
// common neighbours (Wang et al. 2007, "A new commonality metric").
//
// With weights w and strengths s it becomes the affinity, w_ab (w_ab + sum_z min(w_az, w_bz)) / sqrt(s_a s_b).
// A protein marks its neighbours, and does those of its edges whose other end has the shorter list.
#pragma once

#include "kernel.cuh"

struct Commonality : PlainKernel {
  using Args = Neighbourhoods;

  static INLINE int items(const Args& net) { return int(net.proteins); }
  static INLINE Count threads(const Args& net) { return net.edges / (2 * SLICE); }

  static INLINE void run(Team& team, const Args& net, int a) {
    double* marks = net.marks + team.index * net.proteins;
    int first = net.starts[a], degree = net.starts[a + 1] - first;
    const int *around = net.neighbours + first, *edges = net.edge_at + first;

    team.each(degree, [&](int i) { marks[around[i]] = net.weights[edges[i]]; });
    team.each(degree, [&](int i) {
      int b = around[i], from = net.starts[b], to = net.starts[b + 1];
      if (to - from > degree || (to - from == degree && b > a)) return;
      double common = 0, weight = marks[b];
      for (int j = from; j < to; j++) {
        double from_a = marks[net.neighbours[j]], from_b = net.weights[net.edge_at[j]];
        common += from_a < from_b ? from_a : from_b;
      }
      net.common[edges[i]] = common;
      net.commonality[edges[i]] = weight * (weight + common) / sqrt(net.strengths[a] * net.strengths[b]);
    });
    team.each(degree, [&](int i) { marks[around[i]] = 0; });
  }
};

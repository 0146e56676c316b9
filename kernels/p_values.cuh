// The probability that the ends of an edge share k or more neighbours by chance (Wang et al. 2007, "Filtering
// false-positive interactions"): the upper tail of a hypergeometric distribution with a population of N - 2,
// of which n - 1 are marked and m - 1 are drawn. Between hubs it underflows, so the result is its logarithm.
#pragma once

#include "kernel.cuh"

// log Pr[X = k]. A product of ratios keeps the digits that differences of log-factorials lose for a large N.
INLINE double log_hypergeometric(double k, double fewer, double more, double population) {
  double logarithm = 0, product = 1;
  for (double i = 0; i < fewer; i++) {
    product *= i < k ? (fewer - i) * (more - i) / ((i + 1) * (population - i))
                     : (population - more - (i - k)) / (population - i);
    if (product < 1e-200 || product > 1e200) logarithm += log(product), product = 1;
  }
  return logarithm + log(product);
}

INLINE double log_p_value(Count common, Count degree_a, Count degree_b, Count proteins) {
  double k = double(common), population = double(proteins - 2);
  double fewer = double(degree_a < degree_b ? degree_a : degree_b) - 1;
  double more = double(degree_a < degree_b ? degree_b : degree_a) - 1;
  double spare = population - fewer - more;
  if (k <= 0 || k <= -spare) return 0;

  // Sum whichever tail falls away from k, in units of its first term.
  double term = 1, tail = 1;
  if (k * population > fewer * more) {
    for (double x = k; term > 1e-18 * tail; x++)
      tail += term *= (fewer - x) * (more - x) / ((x + 1) * (spare + x + 1));
    return log_hypergeometric(k, fewer, more, population) + log(tail);
  }
  for (double x = k - 1; term > 1e-18 * tail; x--)
    tail += term *= x * (spare + x) / ((fewer - x + 1) * (more - x + 1));
  return log1p(-tail * exp(log_hypergeometric(k - 1, fewer, more, population)));
}

struct PValues : PlainKernel {
  using Args = Neighbourhoods;

  static INLINE int items(const Args& net) { return int((net.edges + SLICE - 1) / SLICE); }
  static INLINE Count threads(const Args& net) { return items(net); }

  static INLINE void run(Team& team, const Args& net, int slice) {
    team.each(SLICE, [&](int i) {
      Count edge = Count(slice) * SLICE + i;
      if (edge >= net.edges) return;
      const int *a = net.starts + net.ends[2 * edge], *b = net.starts + net.ends[2 * edge + 1];
      net.log_p[edge] = log_p_value(Count(net.common[edge]), a[1] - a[0], b[1] - b[0], net.proteome);
    });
  }
};

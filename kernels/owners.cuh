// Giving each pair that loses a path an owner, one of its two proteins, so that few proteins own them all.
//
// u and v own their pairs. From there the walk goes outward a layer at a time, on the side whose layer is
// smaller. If (s, t) loses a path, so does every pair further in along that path. So a protein that has no pair
// with the layer just done has none with any layer beyond it, and drops out.
#pragma once

#include "removal_state.cuh"

// Rows come from far memory, so several are read in one pass.
constexpr int ROWS_AT_ONCE = 8;
// Comparing this many distances takes long enough to repay calling on another CPU thread.
constexpr int DISTANCES_PER_THREAD = 16384;

// A side of the walk. Those of its proteins that may still have a pair with no owner have their reach in `open`,
// and it is at least that of the next layer.
struct Side {
  const Distance* open;
  Distance next;
};

// For the first few of these sources: each that has a pair with an open protein, from `first` to `last`, becomes
// an owner in this round, and that protein is copied to `paired`.
PASS void find_pairs(Removal& removal, const Node* sources, int count, Distance depth, Side other, int first,
                     int last, Distance* __restrict__ paired, Distance round) {
  const Distance* rows[ROWS_AT_ONCE];
  Distance any[ROWS_AT_ONCE] = {};
  for (int k = 0; k < ROWS_AT_ONCE; k++) rows[k] = removal.piece.row(sources[k < count ? k : 0]);
  removal.team.share(last - first, [&](int i) {
    int t = first + i;
    Distance reach = other.open[t] < other.next ? Distance(0) : other.open[t], found = paired[t];
    for (int k = 0; k < ROWS_AT_ONCE; k++) {
      Distance lost = Distance(rows[k][t] - depth) == reach ? reach : Distance(0);
      found |= lost, any[k] |= lost;
    }
    paired[t] = found;
  });
  for (int k = 0; k < ROWS_AT_ONCE; k++)
    if (k < count && any[k]) removal.team.put(removal.round[sources[k]], round);
}

// Lists the owners, and returns how many they are.
PASS int find_owners(Removal& removal) {
  Team& team = removal.team;
  int core = removal.piece.core;
  Count room = removal.state.node_room;
  Distance* round = removal.round;
  Node* layer = removal.owners;
  Side side = {removal.reach(0), 2}, other = {removal.reach(1), 2};

  for (Distance number = 2;; number++) {
    Distance* paired = removal.walk;
    while (paired == side.open || paired == other.open) paired += room;
    unsigned sizes = team.sum(core, [&](int x) {
      paired[x] = 0;
      return unsigned(side.open[x] == side.next) << 16 | unsigned(other.open[x] == other.next);
    });
    if (!(sizes >> 16) || !(sizes & 0xFFFF)) break;
    if ((sizes & 0xFFFF) < sizes >> 16) {
      Side larger = side;
      side = other, other = larger;
    }
    int count = team.find(layer, core, [&](int x) { return side.open[x] == side.next; });
    Distance depth = Distance(side.next++ - 1);
    team.divide(core, count * Count(core) / DISTANCES_PER_THREAD, [&](int first, int last) {
      for (int i = 0; i < count; i += ROWS_AT_ONCE)
        find_pairs(removal, layer + i, count - i, depth, other, first, last, paired, number);
    });
    other.open = paired;
  }
  return team.find(removal.owners, core, [&](int x) { return round[x] != FAR; });
}

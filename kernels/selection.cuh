// Choosing the edge of greatest score, betweenness / divisor, and taking it out of the graph.
//
// Scores within TIE of the best are tied, and the first in canonical order wins, among those of the best edge's
// component. The host later interleaves the components' sequences by the same rule.
#pragma once

#include "removal_state.cuh"

// Adding and subtracting flow leaves rounding residue, in proportion to the greatest score there has been. A
// refresh at this fall keeps it near 1e-12 of the best score.
constexpr double REFRESH_FALL = 32;
// A score this near to the edge of a tie is judged only on fresh values.
constexpr double TIE_MARGIN = 2e-10;

// Adds up the copies of one slice's betweenness, and notes its best score.
PASS void rank_slice(Removal& removal, int slice) {
  Team& team = removal.team;
  const State& state = removal.state;
  int first = removal.piece.first_edge + slice * SLICE, count = slice_length(removal.piece.edges, slice);
  double *betweenness = state.betweenness + first, *weight = state.weight + first;
  removal.add_up(betweenness, state.edges, count);
  Count best = team.greatest(count, Count(0), [&](int i) { return bits_of(betweenness[i] * weight[i]); });
  if (team.leads()) removal.slice_best[slice] = from_bits(best);
}

// The greatest value(edge, score) among the edges whose score is at least `least`, or -1.
template <class F>
INLINE Count best_among(Removal& removal, double least, F value) {
  const State& state = removal.state;
  Count best = -1;
  for (int slice = 0; slice < slices_of(removal.piece.edges); slice++) {
    if (removal.slice_best[slice] < least) continue;
    int first = removal.piece.first_edge + slice * SLICE;
    best = removal.team.greatest(slice_length(removal.piece.edges, slice), best, [&](int i) {
      double score = state.betweenness[first + i] * state.weight[first + i];
      return score >= least ? value(first + i, score) : Count(-1);
    });
  }
  return best;
}

// The edge to remove, or -1 if the scores must first be refreshed.
PASS int choose_edge(Removal& removal, double best) {
  const State& state = removal.state;
  const Piece& piece = removal.piece;
  bool fresh = state.removed[piece.index] == 0;
  if (best * REFRESH_FALL < state.peak[piece.index]) return -1;

  int top = int(best_among(removal, best, [](int edge, double) { return Count(edge); }));
  int component = piece.component[state.ends[2 * top]];
  double tied = best * (1 - TIE), margin = fresh ? 0 : best * TIE_MARGIN;
  constexpr Count UNSURE = ~0ull >> 1;
  Count choice = best_among(removal, tied - margin, [&](int edge, double score) {
    if (piece.component[state.ends[2 * edge]] != component) return Count(-1);
    return score < tied + margin ? UNSURE : Count(0x7FFFFFFF - state.rank[edge]) << 32 | edge;
  });
  return choice == UNSURE ? -1 : int(choice & 0x7FFFFFFF);
}

// Sorts the proteins into sides. Returns how far the furthest is from its nearer end.
PASS int mark_sides(Removal& removal, int u, int v) {
  const Piece& piece = removal.piece;
  const Distance *from_u = piece.row(u), *from_v = piece.row(v);
  Distance *blank = removal.blank, *reach_u = removal.reach(0), *reach_v = removal.reach(1);
  int component = piece.component[u];
  removal.team.share(piece.core, [&](int x) {
    int inside = -int((piece.component[x] == component) & (piece.degree[x] > 1));
    removal.mass[x] = (1 + piece.leaves[x]) & inside;
    blank[x] = Distance(~inside);
    removal.round[x] = x == u ? Distance(0) : x == v ? Distance(1) : FAR;
  });
  return removal.team.greatest(piece.core, Distance(0), [&](int x) {
    Distance to_u = from_u[x] | blank[x], to_v = from_v[x] | blank[x];
    reach_u[x] = to_u < to_v ? to_v : Distance(0);
    reach_v[x] = to_v < to_u ? to_u : Distance(0);
    return Distance((to_u < to_v ? to_u : to_v) & ~blank[x]);
  });
}

// An edge is a bridge exactly when every protein is on a side, and all flow between the sides passes through it.
INLINE bool is_bridge(Removal& removal, int edge) {
  const Distance *reach_u = removal.reach(0), *reach_v = removal.reach(1);
  auto mass_where = [&](auto wanted) {
    return double(removal.team.sum(removal.piece.core, [&](int x) { return removal.mass[x] & -int(wanted(x)); }));
  };
  if (mass_where([&](int x) { return reach_u[x] == reach_v[x]; })) return false;
  double pairs =
      mass_where([&](int x) { return reach_u[x] != 0; }) * mass_where([&](int x) { return reach_v[x] != 0; });
  return removal.state.betweenness[edge] > pairs - 0.5;
}

// The slot of an edge in a protein's list, among all lists.
INLINE int slot_of(Removal& removal, int node, int edge) {
  int first = removal.piece.first_chunk[node] * CHUNK;
  const int* edges = removal.state.edge_at + first;
  return first +
         removal.team.greatest(removal.piece.degree[node], 0, [&](int i) { return edges[i] == edge ? i : 0; });
}

// One lane takes a slot out of a protein's list. Returns whether the list is a chunk shorter.
INLINE bool unlink(const State& state, const Piece& piece, int node, int slot) {
  int first = piece.first_chunk[node] * CHUNK, degree = --piece.degree[node], other = state.neighbour[slot];
  state.neighbour[slot] = state.neighbour[first + degree], state.edge_at[slot] = state.edge_at[first + degree];
  state.neighbour[first + degree] = Node(node);
  if (degree == 0) piece.leaves[other]--;
  if (degree == 1) piece.leaves[state.neighbour[first]]++;
  return degree % CHUNK == 0;
}

INLINE void stop(Removal& removal, int status) {
  removal.team.once([&] { removal.state.status[removal.piece.index] = status, removal.header.active = false; });
}

PASS void select_edge(Removal& removal) {
  Team& team = removal.team;
  const State& state = removal.state;
  const Piece& piece = removal.piece;
  if (state.status[piece.index] != RUNNING) return;
  if (state.removed[piece.index] == piece.edges) return stop(removal, FINISHED);

  double best = team.greatest(slices_of(piece.edges), 0.0, [&](int slice) { return removal.slice_best[slice]; });
  int edge = best > 0 ? choose_edge(removal, best) : -1;
  if (edge < 0) return stop(removal, NEEDS_REFRESH);

  int u = state.ends[2 * edge], v = state.ends[2 * edge + 1], component = piece.component[u];
  bool bridge = piece.degree[u] == 1 || piece.degree[v] == 1;
  if (!bridge) {
    int radius = mark_sides(removal, u, v);
    if (sizeof(Distance) == 1 && piece.nodes > NARROW_NODES && radius > NARROW_RADIUS)
      return stop(removal, NEEDS_WIDER_DISTANCES);
    bridge = is_bridge(removal, edge);
  }
  int slot_u = slot_of(removal, u, edge), slot_v = slot_of(removal, v, edge);
  int chunks =
      team.sum(piece.nodes, [&](int x) { return piece.chunks(x) & -int(piece.component[x] == component); });

  team.once([&] {
    int step = piece.first_edge + state.removed[piece.index]++;
    int freed = unlink(state, piece, u, slot_u);
    freed += unlink(state, piece, v, slot_v);
    removal.header = {true, edge, {u, v}, step, bridge, chunks - freed, 0};
    for (int copy = 1; copy < state.copies; copy++) removal.copy_used[copy] = false;
    state.log_edge[step] = state.rank[edge];
    state.log_previous[step] = component >> 1;
    state.log_splits[step] = bridge;
    state.log_betweenness[step] = state.betweenness[edge];
    state.weight[edge] = 0;
    if (best > state.peak[piece.index]) state.peak[piece.index] = best;
  });
}

// Edge betweenness from a batch of sources, one to a team (Brandes 2001). The same searches fill the rows of
// the distance matrix, if there is one.
#pragma once

#include "paths.cuh"

struct Betweenness : PlainKernel {
  using Args = State;

  static INLINE int items(const State& state) { return int(state.last - state.first); }
  static INLINE Count threads(const State& state) { return items(state) * state.edge_room / 50000; }

  static INLINE void run(Team& team, const State& state, int item) {
    int protein = int(state.first) + item;
    Piece piece(state, state.piece_of[protein]);
    int source = protein - state.node_starts[piece.index];

    // A leaf's paths are those of its neighbour, which searches for both. Only its own edge is left to add,
    // and of that the others' searches find one half, and half a pair too many: the leaf with itself.
    if (source >= piece.core) {
      double* betweenness = state.betweenness + copy_for(team, state) * state.edges;
      int edge = state.edge_at[piece.first_chunk[source] * CHUNK];
      if (team.leads()) team.add(betweenness[edge], piece.core ? piece.nodes / 2.0 - 1 : 0.5);
      return;
    }

    Paths paths(team, state, piece, team.index);
    paths.search(source, state.chunk_starts[piece.index + 1] - state.chunk_starts[piece.index]);
    if (piece.matrix) {
      Distance* row = piece.row(source);
      team.each(piece.row_length, [&](int x) { row[x] = x < piece.core ? paths.distance[x] : FAR; });
    }
    paths.count_paths(source);
    double flow = (1 + piece.leaves[source]) / 2.0;  // each pair is met from both of its ends
    team.each(piece.nodes, [&](int x) { paths.send(x, flow); });
    paths.spread(copy_for(team, state));
  }
};

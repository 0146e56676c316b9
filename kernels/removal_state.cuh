// What the phases of one removal pass on to each other.
//
// The edge's ends are u and v, on sides 0 and 1. A protein is on the side of the end that it is nearer to, or
// on neither. The pairs that lose a shortest path are those (s, t), one from each side, with
// d(s, t) = d(s, u) + 1 + d(v, t). A leaf's paths are its neighbour's, so leaves are left out, their rows and
// columns go stale, and each other protein has a mass that counts them.
#pragma once

#include "paths.cuh"

struct Header {
  int active;  // whether an edge was chosen
  int edge;
  int ends[2];
  int step;  // its place in the log
  int bridge;
  int chunks;  // of the component, without the edge
  int sides;   // that have been surveyed, where teams can wait
};
static_assert(sizeof(Header) <= HEADER_INTS * sizeof(int), "a Header must fit its row");

// The teams that work on one piece are its crew. Each crew has a row of the scratch.
struct Removal {
  Team& team;
  const State& state;
  const Piece& piece;
  int crew;
  Header& header;
  Distance* blank;  // FAR for a leaf or a protein of another component, or else 0
  Distance* round;  // in which a protein became an owner: 0 for u, 1 for v, then the walk's; FAR if it is none
  Distance* walk;   // three rows of scratch
  Node* owners;
  int* mass;
  int* copy_used;  // per copy of the sums: whether an owner has added to it since they were last added up
  double* moved;   // per copy and protein: how much of its pairs' flow the owners have put on new paths
  double* slice_best;

  INLINE Removal(Team& team, const State& state, const Piece& piece, int crew)
      : team(team), state(state), piece(piece), crew(crew), header(header_of(state, crew)) {
    blank = state.node_bytes + crew * 7 * state.node_room;
    round = blank + 3 * state.node_room, walk = round + state.node_room;
    owners = state.owners + crew * state.node_room;
    mass = state.masses + crew * state.node_room;
    copy_used = state.copies_used + crew * state.copies;
    moved = state.moved + crew * state.copies * state.node_room;
    slice_best = state.slice_best + crew * (state.edge_room / SLICE + 1);
  }

  static INLINE Header& header_of(const State& state, int crew) {
    return *(Header*)(state.headers + crew * HEADER_INTS);
  }

  // For a protein on this side, its old distance to the far end of the edge; 0 for the others.
  INLINE Distance* reach(int side) const { return blank + (1 + side) * state.node_room; }

  // The ends' paths to their sides last through the removal; an owner's are its team's own.
  INLINE Paths end_paths(int side) const { return Paths(team, state, piece, 2 * crew + side); }
  INLINE Paths owner_paths() const { return Paths(team, state, piece, 2 * state.crews + team.index); }

  // Moves a slice of each copy of a sum, whose copies lie this far apart, into the first.
  INLINE void add_up(double* sum, Count apart, int count) {
    for (int copy = 1; copy < state.copies; copy++) {
      double* part = sum + copy * apart;
      if (copy_used[copy]) team.each(count, [&](int i) { sum[i] += part[i], part[i] = 0; });
    }
  }
};

INLINE int slices_of(int count) { return (count + SLICE - 1) / SLICE; }

INLINE int slice_length(int count, int slice) {
  int left = count - slice * SLICE;
  return left < SLICE ? left : SLICE;
}

// An owner's pairs that lose a path are those with the proteins of the far side whose distance says so.
struct LostPaths {
  const Distance* reach;
  int side;
  Distance depth;

  INLINE LostPaths(const Removal& removal, int owner) : side(removal.reach(1)[owner] != 0) {
    reach = removal.reach(!side), depth = Distance(removal.reach(side)[owner] - 1);
  }

  INLINE bool to(int protein, Distance distance) const {
    return (reach[protein] != 0) & (Distance(distance - depth) == reach[protein]);
  }
};

// One piece's part of the State's arrays.
#pragma once

#include "kernel.cuh"

constexpr Distance FAR = Distance(-1);

// Rows of distances are aligned and padded, so that they can be filled and copied a word at a time.
constexpr int PER_WORD = sizeof(Word) / sizeof(Distance);

INLINE int words_for(int distances) { return (distances + PER_WORD - 1) / PER_WORD; }

INLINE void fill_far(Team& team, Distance* row, int count) {
  team.each(count > 0 ? words_for(count) : 0, [&](int i) { ((Word*)row)[i] = ~Word(0); });
}

struct Piece {
  int index, nodes, core, row_length, first_edge, edges;
  const int* first_chunk;
  int *degree, *leaves, *component;
  Distance* matrix;

  INLINE Piece(const State& state, int index) : index(index) {
    int first_node = state.node_starts[index];
    nodes = state.node_starts[index + 1] - first_node;
    core = state.core_sizes[index];
    row_length = (core + ROW_STEP - 1) / ROW_STEP * ROW_STEP;
    first_edge = state.edge_starts[index];
    edges = state.edge_starts[index + 1] - first_edge;
    first_chunk = state.first_chunk + first_node;
    degree = state.degree + first_node;
    leaves = state.leaves + first_node;
    component = state.component + first_node;
    matrix = state.matrix ? state.matrix + state.matrix_starts[index] : nullptr;
  }

  INLINE Distance* row(int node) const { return matrix + Count(node) * row_length; }
  INLINE int chunks(int node) const { return int(unsigned(degree[node] + CHUNK - 1) / CHUNK); }
};

// This team's copy of a sum that the teams share.
INLINE int copy_for(const Team& team, const State& state) { return state.copies > 1 ? team.index : 0; }

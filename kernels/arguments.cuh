// What Python hands to the kernels. gpumod/engine/source.py reads this file for the constants and for each
// struct's fields, one to a line and eight bytes each, so that neither is written down twice.
#pragma once

using Count = long long;
using Node = unsigned short;  // a protein's number within its piece
#if DISTANCE_BYTES == 1
using Distance = Byte;
#else
using Distance = unsigned short;
#endif

constexpr int CHUNK = 8;           // adjacency lists are padded to whole chunks of this many slots
constexpr int SLICE = 1024;        // edges per item, where the work is edge by edge
constexpr int SLACK = 64;          // a list may be overwritten this far past its end
constexpr int NARROW_RADIUS = 62;  // one byte holds every distance while 4 * radius + 3 < 255
constexpr int NARROW_NODES = 250;  // and in any piece this small
constexpr int ROW_STEP = 16;       // a row of distances is padded with FAR to a multiple of this
constexpr int HEADER_INTS = 16;    // room for a Header (removal_state.cuh), an Extent (paths.cuh) or a Queue
constexpr int GRADES = 8;          // of an owner's expected cost (queue.cuh)

// The lanes of a block that works on a large piece, and the blocks of a wide team.
constexpr int BLOCK_LANES = 512;
constexpr int WIDE_BLOCKS = 8;

// The phases of a removal (removal.cuh).
constexpr int RANK = 0;     // find the best score of each slice of the edges
constexpr int SELECT = 1;   // choose the edge, unlink it, and sort the proteins into sides
constexpr int SURVEY = 2;   // find the owners, and each end's paths to its side
constexpr int REROUTE = 3;  // each owner repairs its distances and puts its pairs' flow on their new paths
constexpr int GATHER = 4;   // add up the copies of the flow that moved; only the CPU has copies
constexpr int SETTLE = 5;   // both ends take the old flow away, and check the total

// A piece's status.
constexpr int RUNNING = 0;
constexpr int FINISHED = 1;
constexpr int NEEDS_REFRESH = 2;
constexpr int NEEDS_WIDER_DISTANCES = 3;

// Faults, each a place in `faults`.
constexpr int FLOW_MISMATCH = 0;
constexpr int PATH_OVERFLOW = 1;

constexpr double TIE = 1e-9;             // scores this near to the best, relatively, are tied
constexpr double FLOW_TOLERANCE = 1e-7;  // how far a held betweenness may be from the true one

struct Neighbourhoods {
  Count phase;
  Count proteins;
  Count edges;
  Count proteome;  // N, for the P-values
  int* starts;     // the adjacency lists of the whole network
  int* neighbours;
  int* edge_at;
  int* ends;          // two per edge
  double* weights;    // per edge
  double* strengths;  // per protein
  double* marks;      // scratch: a row of zeros per team
  double* common;     // per edge: k, or its weighted form
  double* commonality;
  double* log_p;
};

// A piece is a component as it was at the last refresh, with its proteins renumbered by falling degree. The
// arrays hold the pieces one after another. Those proteins that had two or more edges then are its core.
struct State {
  Count phase;
  Count first;  // the launch covers these pieces or, for betweenness, these sources
  Count last;
  Count steps;    // the most removals per piece, where one team does them all
  Count magnify;  // the width of teams is chosen as if the pieces were this many times their size
  Count edges;
  Count crews;   // how many removals can be under way at once
  Count copies;  // of each sum that teams share: one per thread on the CPU, or one in all with atomics

  // Per piece; the first four have one more entry.
  int* node_starts;
  int* edge_starts;
  int* chunk_starts;
  Count* matrix_starts;
  int* core_sizes;
  int* status;
  int* removed;  // how many edges have gone
  double* peak;  // the greatest score so far

  // Per protein.
  int* piece_of;
  int* first_chunk;
  int* degree;
  int* leaves;     // its neighbours of degree one
  int* component;  // twice the rank of the last edge that its component lost, plus its side of a bridge

  // Per slot, and per chunk. An empty slot names the list's own protein.
  Node* neighbour;
  int* edge_at;
  Node* chunk_node;

  // Per edge.
  Node* ends;
  int* rank;            // its place in canonical order, which settles ties
  double* weight;       // 1 / divisor, and 0 once it is removed
  double* betweenness;  // `copies` rows, to be added up

  Distance* matrix;  // between the core proteins of each piece; null if only betweenness is wanted

  // Per removal, from the piece's first edge on.
  int* log_edge;
  int* log_previous;  // the rank of the removal before it in its component, or less than zero
  int* log_splits;
  double* log_betweenness;
  int* faults;

  // Scratch. These three lengths are those of the largest piece, plus SLACK.
  Count node_room;
  Count edge_room;
  Count chunk_room;

  // One row per Paths (paths.cuh).
  int* extents;
  Distance* distances;
  Node* node_lists;
  int* chunk_lists;
  int* slot_lists;
  int* bounds;
  Count* arcs;
  double* tallies;

  // One row per Removal (removal_state.cuh).
  int* headers;
  Distance* node_bytes;
  Node* owners;
  int* masses;
  int* copies_used;
  double* moved;
  double* slice_best;

  // The owners of all crews (queue.cuh).
  int* queue;
  int* queued;
};

// One removal, as phases with a barrier after each. Once a piece has stopped, every phase does nothing.
#pragma once

#include "queue.cuh"
#include "reroute.cuh"
#include "selection.cuh"

// A CPU thread repays the hand-over if it gets this many of the component's chunks, and a wide team its barriers
// if a block would need this many turns for them.
constexpr int CHUNKS_PER_THREAD = 75;
constexpr int WIDE_TURNS = 5;

// Large pieces all lose an edge in the same round, a launch for each phase, and all teams share its items. The
// first piece has the most edges.
struct RemoveTogether {
  using Args = State;
  static constexpr int PHASES = SETTLE + 1;
  // An owner needs the sides' path counts only for its flow. So where it can wait for them, the sides are
  // surveyed by the first items of its own phase.
  static constexpr int LATE_SIDES = Team::CAN_WAIT ? 2 : 0;

  static INLINE int items(const State& state) {
    int crews = int(state.crews);
    switch (state.phase) {
      case RANK: return crews * slices_of(Piece(state, int(state.first)).edges);
      case SELECT: return crews;
      case SURVEY: return crews * (3 - LATE_SIDES);
      case REROUTE: return crews * LATE_SIDES + queue_length(state);
      case GATHER: return state.copies > 1 ? crews * slices_of(int(state.node_room)) : 0;
      default: return crews * 2;
    }
  }

  static INLINE Count threads(const State& state) {
    Count chunks = 0;
    for (int crew = 0; crew < state.crews; crew++) {
      const Header& header = Removal::header_of(state, crew);
      if (header.active) chunks += header.chunks;
    }
    return chunks / (state.phase == GATHER ? 20 * CHUNKS_PER_THREAD : CHUNKS_PER_THREAD);  // Gather is light
  }

  static INLINE int long_items(const State& state, int blocks) {
    if (state.phase == RANK) return 0;
    int length = state.phase == SELECT ? state.core_sizes[state.first] : Removal::header_of(state, 0).chunks;
    length *= int(state.magnify);
    if (state.phase == REROUTE) return long_owners(state, length, blocks);
    return length >= WIDE_TURNS * BLOCK_LANES && items(state) * WIDE_BLOCKS <= blocks ? items(state) : 0;
  }

  static INLINE int* tickets(const State& state) {
    return state.phase == REROUTE ? queue_of(state).tickets : nullptr;
  }

  static INLINE void run(Team& team, const State& state, int item) {
    int phase = int(state.phase), crews = int(state.crews), crew = item % crews, part = item / crews;
    if (phase == SELECT && item == 0 && team.leads()) queue_of(state) = {};
    if (phase == REROUTE && part < LATE_SIDES) {
      phase = SURVEY, part++;
    } else if (phase == REROUTE) {
      Queued queued = queued_at(state, item - crews * LATE_SIDES);
      crew = queued.crew, part = queued.owner;
    }

    Piece piece(state, int(state.first) + crew);
    Removal removal(team, state, piece, crew);
    if (phase > SELECT && !removal.header.active) return;
    switch (phase) {
      case RANK:
        if (state.status[piece.index] == RUNNING && part < slices_of(piece.edges)) rank_slice(removal, part);
        return;
      case SELECT: return select_edge(removal);
      case SURVEY:
        if (part) survey_side(removal, part - 1);
        else if (!removal.header.bridge) enqueue(removal, find_owners(removal));
        return;
      case REROUTE: return reroute_owner(removal, part);
      case GATHER:
        if (part < slices_of(piece.core)) gather_slice(removal, part);
        return;
      default: return settle_side(removal, part);
    }
  }
};

// Smaller pieces run side by side, each with one team that does every item of several removals.
struct RemoveAlone : PlainKernel {
  using Args = State;

  static INLINE int items(const State& state) { return int(state.last - state.first); }
  static INLINE Count threads(const State& state) { return items(state); }

  static INLINE void run(Team& team, const State& state, int item) {
    Piece piece(state, int(state.first) + item);
    Removal removal(team, state, piece, team.index);
    auto in_turn = [&](int parts, auto work) {
      for (int part = 0; part < parts; part++) work(part), team.sync();
    };
    // Only the core's reach is ever written, and the last piece's core may have been larger.
    team.each(piece.nodes, [&](int x) { removal.reach(0)[x] = removal.reach(1)[x] = 0; });
    for (int step = 0; step < state.steps && state.status[piece.index] == RUNNING; step++) {
      in_turn(slices_of(piece.edges), [&](int slice) { rank_slice(removal, slice); });
      select_edge(removal);
      if (!removal.header.active) return;
      in_turn(2, [&](int side) { survey_side(removal, side); });
      int owners = removal.header.bridge ? 0 : find_owners(removal);
      in_turn(owners, [&](int i) { reroute_owner(removal, removal.owners[i]); });
      in_turn(2, [&](int side) { settle_side(removal, side); });
    }
  }
};

// The owners of all crews in one queue, the dearest first, so that no long item starts late.
//
// An owner's cost follows its number of targets, which is known only once it has begun. The hubs that are among
// them foretell it almost as well, and lie at the start of its row. An owner's grade is the logarithm of their
// number.
#pragma once

#include "removal_state.cuh"

constexpr int HUBS = 128;
static_assert(HUBS < 1 << GRADES, "every number of hubs needs a grade");

struct Queue {
  int lengths[GRADES];
  int tickets[2];
};
static_assert(sizeof(Queue) <= HEADER_INTS * sizeof(int), "a Queue must fit its row");

struct Queued {
  Node crew, owner;
};

INLINE Queue& queue_of(const State& state) { return *(Queue*)state.queue; }

INLINE Queued* of_grade(const State& state, int grade) {
  return (Queued*)state.queued + grade * state.crews * state.node_room;
}

INLINE int grade_of(const Removal& removal, int owner) {
  if (removal.piece.core < HUBS) return 0;
  const LostPaths lost(removal, owner);
  auto* row = (const Distance*)__builtin_assume_aligned(removal.piece.row(owner), ROW_STEP);
  Byte hubs = 0;
  for (int t = 0; t < HUBS; t++) hubs += lost.to(t, row[t]);
  int grade = 0;
  while ((hubs + 1) >> (grade + 1)) grade++;
  return grade;
}

PASS void enqueue(Removal& removal, int owners) {
  removal.team.each(owners, [&](int i) {
    int grade = grade_of(removal, removal.owners[i]);
    int place = removal.team.draw(queue_of(removal.state).lengths[grade]);
    of_grade(removal.state, grade)[place] = {Node(removal.crew), removal.owners[i]};
  });
}

INLINE int queue_length(const State& state) {
  int length = 0;
  for (int grade = 0; grade < GRADES; grade++) length += queue_of(state).lengths[grade];
  return length;
}

INLINE Queued queued_at(const State& state, int place) {
  int grade = GRADES - 1;
  while (place >= queue_of(state).lengths[grade]) place -= queue_of(state).lengths[grade--];
  return of_grade(state, grade)[place];
}

// How many owners get a wide team. It ends an owner sooner, but spends more of the card on it. So a grade gets
// wide teams if the blocks' mean load then stays below what one block would need for one such owner.
//
// Costs are in turns of a block's lanes. An owner takes about one turn per grade for each lane's share of the
// component's chunks, and has some 60 steps, whose barriers cost a wide team three quarters of a turn each.
INLINE int long_owners(const State& state, int chunks, int blocks) {
  auto turns = [&](int grade) { return (grade + 1) * chunks / BLOCK_LANES; };
  const int* lengths = queue_of(state).lengths;
  Count load = 0;
  int owners = 0;
  for (int grade = 0; grade < GRADES; grade++) load += Count(lengths[grade]) * (60 + turns(grade));
  for (int grade = GRADES - 1; grade >= 0; grade--) {
    int narrow = 60 + turns(grade), wide = 105 + turns(grade) / WIDE_BLOCKS;
    load += Count(lengths[grade]) * (WIDE_BLOCKS * wide - narrow);
    if (wide >= narrow || load >= Count(narrow) * blocks) break;
    owners += lengths[grade];
  }
  return owners;
}

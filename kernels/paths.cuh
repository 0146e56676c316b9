// The shortest paths from one source, and a flow spread along them (Brandes 2001, with a weight per target).
//
// The paths are kept as a list of arcs, in segments, such that every arc into a protein lies in an earlier
// segment than the arcs out of it. `search` finds those to all proteins, `descend` those within one side of a
// removed edge, and `trace` only those to chosen targets. All find a level's arcs from whichever side has fewer
// neighbours to look at, in flat passes over chunks of adjacency lists: hubs and leaves then load the lanes
// alike, and no branch depends on a degree.
#pragma once

#include "piece.cuh"

struct alignas(8) Arc {
  Node parent, child;
  int edge;
};

struct alignas(16) Tally {
  double path_count;
  double flow;  // per path into this protein
};

struct alignas(CHUNK * sizeof(Node)) Chunk {
  Node neighbours[CHUNK];
};

// The part of the scratch that is in use. Segment k has the arcs from bounds[k] to bounds[k + 1].
struct Extent {
  int low, high;   // segments
  int begin, end;  // arcs
  int reached;     // by `search` or `descend`, and listed in `nodes`
  int targets;
};
static_assert(sizeof(Extent) <= HEADER_INTS * sizeof(int), "an Extent must fit its row");

constexpr double MOST_PATHS = 1e300;

// Looking at this many proteins' distances, with vectors, costs about as much as reading one chunk.
constexpr int NODES_PER_CHUNK = 32;

struct Paths {
  Team& team;
  const State& state;
  const Piece& piece;
  Extent extent;
  Extent* kept;
  Distance *distance, *marks;
  Node *nodes, *others, *targets;
  int *chunks, *slots, *bounds;
  Arc* arcs;
  Tally* tally;

  INLINE Paths(Team& team, const State& state, const Piece& piece, Count row)
      : team(team), state(state), piece(piece), extent() {
    kept = (Extent*)(state.extents + row * HEADER_INTS);
    distance = state.distances + row * 2 * state.node_room, marks = distance + state.node_room;
    nodes = state.node_lists + row * 3 * state.node_room;
    others = nodes + state.node_room, targets = others + state.node_room;
    chunks = state.chunk_lists + row * state.chunk_room;
    slots = state.slot_lists + row * state.edge_room;
    // Segments are added at both ends, so these two point at the middles of their rows.
    bounds = state.bounds + (2 * row + 1) * state.node_room;
    arcs = (Arc*)state.arcs + (2 * row + 1) * state.edge_room;
    tally = (Tally*)state.tallies + row * state.node_room;
  }

  // Breadth-first search of the source's component, which has `unseen` chunks.
  PASS void search(int source, int unseen) {
    clear();
    fill_far(team, distance, piece.nodes);
    team.once([&] { distance[source] = 0, nodes[0] = Node(source); });
    int component = piece.component[source], done = 0;
    extent.reached = 1;
    for (int level = 1; done < extent.reached; level++) {
      int frontier = list_chunks(nodes + done, extent.reached - done);
      done = extent.reached, unseen -= frontier;
      if (!unseen) break;
      if (frontier <= unseen + piece.nodes / NODES_PER_CHUNK) {
        append<FROM_PARENTS>(match(frontier, distance, FAR));
      } else {
        int count = team.find(others, piece.nodes,
                              [&](int x) { return (distance[x] == FAR) & (piece.component[x] == component); });
        append<FROM_CHILDREN>(match(list_chunks(others, count), distance, Distance(level - 1)));
      }
      extent.reached += discover<FROM_PARENTS>(extent.high - 1, distance, level, nodes + done);
    }
  }

  // The paths to the proteins whose distance, plus one, is in `reach`. It has 0 for the others, through which
  // none of those paths pass. Each level's chunks are listed behind those of the level above.
  PASS void descend(int source, const Distance* reach) {
    clear();
    team.once([&] { nodes[0] = Node(source); });
    extent.reached = 1;
    int above = list_chunks(nodes, 1);
    for (int level = 2;; level++) {
      Node* layer = nodes + extent.reached;
      int count = team.find(layer, piece.core, [&](int x) { return reach[x] == Distance(level); });
      if (!count) break;
      const int* parents = chunks;
      chunks += above;
      int listed = list_chunks(layer, count);
      if (above < listed) append<FROM_PARENTS>(match(parents, above, reach, Distance(level)));
      else append<FROM_CHILDREN>(match(listed, reach, Distance(level - 1)));
      extent.reached += count, above = listed;
    }
  }

  // The paths to `targets` after a removal. `distance` holds the source's old row, which is right but for the
  // targets, of which the nearest was at `first_level`. The component has `component_chunks`.
  INLINE void trace(int source, int first_level, int component_chunks) {
    clear();
    if (repair(first_level, component_chunks)) add_ancestors(source, first_level);
    else search(source, component_chunks);
  }

  PASS void count_paths(int source) {
    team.once([&] { tally[source] = {1, 0}; });
    for (int segment = extent.low; segment < extent.high; segment++)
      each_arc(segment, [&](Arc arc) { team.add(tally[arc.child].path_count, tally[arc.parent].path_count); });
  }

  // Shares a flow among the paths to one protein.
  INLINE void send(int target, double flow) {
    double path_count = tally[target].path_count;
    if (path_count > MOST_PATHS) team.raise(state.faults[PATH_OVERFLOW]);
    tally[target].flow = flow / path_count;
  }

  // Adds what was sent to one copy of the betweenness of the edges that it passes.
  PASS void spread(int copy) {
    double* betweenness = state.betweenness + copy * state.edges;
    for (int segment = extent.high - 1; segment >= extent.low; segment--)
      each_arc(segment, [&](Arc arc) {
        double flow = tally[arc.child].flow;
        team.add(tally[arc.parent].flow, flow);
        team.add(betweenness[arc.edge], tally[arc.parent].path_count * flow);
      });
  }

  // The same for the first copy, with the help of idle threads. No two arcs have the same edge.
  PASS void spread_with_help() {
    for (int segment = extent.high - 1; segment >= extent.low; segment--)
      each_arc(segment, [&](Arc arc) { team.add(tally[arc.parent].flow, tally[arc.child].flow); });
    int count = extent.end - extent.begin;
    team.divide(count, count / SLICE, [&](int first, int last) {
      team.share(last - first, [&](int i) {
        Arc arc = arcs[extent.begin + first + i];
        team.add(state.betweenness[arc.edge], tally[arc.parent].path_count * tally[arc.child].flow);
      });
    });
  }

 private:
  enum Direction { FROM_PARENTS, FROM_CHILDREN };

  INLINE void clear() {
    extent.low = extent.high = extent.begin = extent.end = 0;
    if (team.leads()) bounds[0] = 0;
  }

  // Nearest first, a target with no neighbour one step nearer moves one step out (Even and Shiloach 1981).
  // That is slow when distances jump far, so it gives up once it has cost as much as a search, and does
  // not start if the targets hold a third of the component.
  PASS bool repair(int first_level, int budget) {
    if (3 * team.sum(extent.targets, [&](int i) { return piece.chunks(targets[i]); }) > budget) return false;
    for (int level = first_level;; level++) {
      int count = team.emit(nodes, extent.targets, [&](int i, List<Node>& out) {
        out.push_if(distance[targets[i]] == Distance(level), targets[i]);
      });
      if (!count) return true;
      int listed = list_chunks(nodes, count);
      budget -= listed + extent.targets / CHUNK;
      if (budget < 0) return false;
      append<FROM_CHILDREN>(match(listed, distance, Distance(level - 1)));
      team.each(count, [&](int i) { distance[nodes[i]] = Distance(level + 1); });
      each_arc(extent.high - 1, [&](Arc arc) { team.put(distance[arc.child], Distance(level)); });
    }
  }

  // Walks back from the targets, whose arcs are segments 0, 1, ... No other protein's path passes through a
  // target, so the new segments go in front. `marks` has 0 for a target, and its level for an ancestor.
  PASS void add_ancestors(int source, int first_level) {
    fill_far(team, marks, piece.nodes);
    team.each(extent.targets, [&](int i) { marks[targets[i]] = 0; });
    int count = 0;
    for (int level = first_level + extent.high - 1; level > 0; level--) {
      if (count) {
        link_ancestors(source, level, list_chunks(nodes, count));
        count = level > 1 ? discover<FROM_CHILDREN>(extent.low, marks, level - 1, nodes) : 0;
      }
      if (level >= first_level && level > 1)
        count += discover<FROM_CHILDREN>(level - first_level, marks, level - 1, nodes + count);
    }
  }

  PASS void link_ancestors(int source, int level, int listed) {
    Distance above = Distance(level - 1);
    int overhead = piece.core / NODES_PER_CHUNK, count = 0;
    if (level == 1) {
      team.once([&] { others[0] = Node(source); });
      count = 1;
    } else if (listed > 2 * overhead) {
      int cost = team.sum(piece.core, [&](int x) { return piece.chunks(x) & -int(distance[x] == above); });
      if (cost + overhead < listed)
        count = team.find(others, piece.core, [&](int x) { return distance[x] == above; });
    }
    if (count) prepend<FROM_PARENTS>(match(list_chunks(others, count), marks, Distance(level)));
    else prepend<FROM_CHILDREN>(match(listed, distance, above));
  }

  // Lists the proteins that a segment's arcs lead to and the table has as FAR, and gives them their level.
  template <Direction direction>
  PASS int discover(int segment, Distance* table, int level, Node* list) {
    const Arc* first = arcs + bounds[segment];
    return team.emit(list, bounds[segment + 1] - bounds[segment], [&](int i, List<Node>& out) {
      Node node = direction == FROM_PARENTS ? first[i].child : first[i].parent;
      out.push_if(team.claim(table[node], Distance(level)), node);
    });
  }

  // Lists these proteins' chunks. Every protein on a path comes by here, so its tally is cleared too.
  PASS int list_chunks(const Node* list, int count) {
    return team.emit(chunks, count, [&](int i, List<int>& out) {
      int node = list[i];
      tally[node] = {0, 0};
      out.push_range(piece.first_chunk[node], piece.chunks(node));
    });
  }

  // Lists the slots, of the listed chunks, whose neighbour has this value in the table.
  PASS int match(const int* list, int listed, const Distance* table, Distance value) {
    const Chunk* all = (const Chunk*)state.neighbour;
    return team.emit(slots, listed, [&](int i, List<int>& out) {
      out.push_bits(list[i] * CHUNK, matches(all[list[i]].neighbours, table, value));
    });
  }

  INLINE int match(int listed, const Distance* table, Distance value) {
    return match(chunks, listed, table, value);
  }

  template <Direction direction>
  INLINE void append(int count) {
    if (team.leads()) bounds[extent.high + 1] = extent.end + count;
    make_arcs<direction>(arcs + extent.end, count);
    extent.high++, extent.end += count;
  }

  template <Direction direction>
  INLINE void prepend(int count) {
    extent.low--, extent.begin -= count;
    if (team.leads()) bounds[extent.low] = extent.begin;
    make_arcs<direction>(arcs + extent.begin, count);
  }

  template <Direction direction>
  PASS void make_arcs(Arc* place, int count) {
    team.each(count, [&](int i) {
      unsigned slot = slots[i];
      Node own = state.chunk_node[slot / CHUNK], other = state.neighbour[slot];
      place[i] =
          direction == FROM_PARENTS ? Arc{own, other, state.edge_at[slot]} : Arc{other, own, state.edge_at[slot]};
    });
  }

  template <class F>
  INLINE void each_arc(int segment, F work) {
    const Arc* first = arcs + bounds[segment];
    team.scatter(bounds[segment + 1] - bounds[segment], [&](int i) { work(first[i]); });
  }
};

// Moving the flow of the pairs that lose a path, without touching any other pair.
//
// With σ the number of shortest paths, σ(s, u) σ(v, t) of a pair's paths used the edge. If the pair is now
// further apart, all of its flow moves; otherwise those paths' share does. Each owner puts its pairs' flow on
// their new paths. The old flow all passed through the edge, so two passes, from u and from v, take it away.
#pragma once

#include "owners.cuh"

INLINE double share_that_moves(bool further, double lost_paths, double new_paths) {
  return further ? 1 : lost_paths / (lost_paths + new_paths);
}

// The source's old distances, with those that have gone stale blanked out.
INLINE void load_row(Removal& removal, Paths& paths, int source) {
  const Piece& piece = removal.piece;
  const Word *row = (const Word*)piece.row(source), *blank = (const Word*)removal.blank;
  Word* distance = (Word*)paths.distance;
  int words = words_for(piece.row_length);
  removal.team.share(words, [&](int i) { distance[i] = row[i] | blank[i]; });
  fill_far(removal.team, paths.distance + piece.row_length, piece.nodes - piece.row_length);
}

// An end's paths to its own side, which the removal has not changed. After a bridge that is a whole component.
PASS void survey_side(Removal& removal, int side) {
  Paths paths = removal.end_paths(side);
  int end = removal.header.ends[side];
  if (removal.header.bridge) paths.search(end, removal.header.chunks);
  else paths.descend(end, removal.reach(side));
  paths.count_paths(end);
  if (removal.team.leads()) *paths.kept = paths.extent;
  removal.team.announce(removal.header.sides);
}

// An owner repairs its whole row, and its column in the rows that have no owner. It moves a pair's flow unless
// the other protein became an owner before it.
PASS void reroute_owner(Removal& removal, int owner) {
  Team& team = removal.team;
  const Piece& piece = removal.piece;
  const LostPaths lost(removal, owner);
  const Distance* round = removal.round;
  Distance own_round = round[owner], *row = piece.row(owner);
  int side = lost.side, copy = copy_for(team, removal.state);
  if (copy && !removal.copy_used[copy]) removal.copy_used[copy] = true;

  Paths paths = removal.owner_paths();
  load_row(removal, paths, owner);
  paths.extent.targets =
      team.find(paths.targets, piece.core, [&](int t) { return lost.to(t, paths.distance[t]); });
  paths.trace(owner, lost.depth + 1, removal.header.chunks);
  paths.count_paths(owner);

  team.await(removal.header.sides, 2);
  const Tally* from_far_end = removal.end_paths(!side).tally;
  double to_near_end = removal.end_paths(side).tally[owner].path_count, own_mass = removal.mass[owner];
  double* moved = removal.moved + copy * removal.state.node_room;
  double total = team.sum(paths.extent.targets, [&](int i) {
    int t = paths.targets[i];
    double pairs = own_mass * (removal.mass[t] & -int(round[t] > own_round));
    double flow = pairs * share_that_moves(paths.distance[t] != row[t], to_near_end * from_far_end[t].path_count,
                                           paths.tally[t].path_count);
    paths.send(t, flow);
    team.add(moved[t], flow);
    return flow;
  });
  if (team.leads()) team.add(moved[owner], total);

  int changed = team.emit(paths.nodes, paths.extent.targets, [&](int i, List<Node>& out) {
    out.push_if(paths.distance[paths.targets[i]] != row[paths.targets[i]], paths.targets[i]);
  });
  team.each(changed, [&](int i) {
    int t = paths.nodes[i];
    row[t] = paths.distance[t];
    if (round[t] == FAR) piece.row(t)[owner] = paths.distance[t];
  });
  paths.spread(copy);
}

PASS void gather_slice(Removal& removal, int slice) {
  removal.add_up(removal.moved + slice * SLICE, removal.state.node_room, slice_length(removal.piece.core, slice));
}

// An end takes the old flow off its side. After a bridge, each protein loses all its pairs with the other side.
// The sides have no edge in common, so both ends use the first copy of the sums.
PASS void settle_side(Removal& removal, int side) {
  Team& team = removal.team;
  const State& state = removal.state;
  const Piece& piece = removal.piece;
  const Header& header = removal.header;
  Paths paths = removal.end_paths(side);
  paths.extent = *paths.kept;
  double beyond = header.bridge ? removal.end_paths(!side).kept->reached : 0;
  double total = team.sum(paths.extent.reached, [&](int i) {
    int x = paths.nodes[i];
    double flow = beyond + removal.moved[x];
    removal.moved[x] = 0;
    paths.send(x, -flow);
    return flow;
  });
  paths.spread_with_help();

  int label = 2 * state.rank[header.edge] + side;
  if (header.bridge) {
    team.each(paths.extent.reached, [&](int i) { piece.component[paths.nodes[i]] = label; });
  } else if (side == 0) {
    int old = piece.component[header.ends[0]];
    team.sync();
    team.each(piece.nodes,
              [&](int x) { piece.component[x] = piece.component[x] == old ? label : piece.component[x]; });
  }

  // The flow that moved must be the edge's betweenness. It is freshly summed, so the log keeps it instead.
  if (side == 0 && team.leads()) {
    double& held = state.log_betweenness[header.step];
    if (!(fabs(total - held) <= FLOW_TOLERANCE * total)) team.raise(state.faults[FLOW_MISMATCH]);
    held = total;
  }
}

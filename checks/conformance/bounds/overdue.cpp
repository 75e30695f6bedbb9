#include <banditcheck/checks/conformance/bounds/overdue.hpp>

#include <banditcheck/checks/conformance/bounds/state_bounds.hpp>

#include <algorithm>

namespace banditcheck {
namespace {

Box lately_played(const Box& box, Interval rounds) {
  Box lately = during(box, rounds, box.least_plays);
  lately.plays = {std::max(1.0, lately.plays.low), std::max(1.0, lately.plays.high)};
  lately.most_idle = box.actions.high;
  return lately;
}

bool is_state(const GraphNode& node) { return node.op == Op::input && node.input == Input::state; }

bool has_state_of_idler(const Graph& graph, const Box& box, const Invariants& invariants) {
  const Box lately = lately_played(box, box.round);
  return std::ranges::any_of(box.narrowed, [&](const auto& entry) {
    const auto& [id, own] = entry;
    if (!is_state(graph[id])) return false;
    const Interval usual = BoxValues(graph, lately, invariants).range_of(id);
    return own.high < usual.low || own.low > usual.high;
  });
}

/// Whether it is a comparison of more than the action's own tallies and constants.
bool may_turn_while_idle(const Graph& graph, NodeId id) {
  const auto looks_at_others = [&](NodeId part) { return graph[part].op == Op::over_actions; };
  return is_comparison(graph[id].op) &&
         (!graph[id].reads.only({Input::actions, Input::contexts, Input::horizon, Input::action,
                                 Input::count, Input::total, Input::mean, Input::variance}) ||
          std::ranges::any_of(graph.closure({id}), looks_at_others));
}

/// The same action in the K idle rounds before. Its tallies are as they are now.
Box before_idling(const CompiledPolicy& policy, const CompiledPhase& phase, const Box& box,
                  const Invariants& invariants, Interval rounds) {
  Box before = box;
  before.round = rounds;
  before.lead = Box().lead;
  std::erase_if(before.narrowed, [&](const auto& entry) {
    return is_state(policy.graph[entry.first]) || may_turn_while_idle(policy.graph, entry.first);
  });
  const Box idling = updating(policy, before, false);
  BoxValues values(policy.graph, idling, invariants);
  for (const auto& [id, now] : box.narrowed) {
    if (!is_state(policy.graph[id])) continue;
    Interval range = now;
    for (Count step = 0; static_cast<double>(step) < box.actions.high; ++step)
      range = hull(range, values.origins(phase.updates[policy.graph[id].slot].value, id, range));
    before.narrowed[id] = range;
  }
  return before;
}

}  // namespace

bool is_overdue(const CompiledPolicy& policy, const CompiledPhase& phase, const Box& box,
                const Invariants& invariants, double first, double tolerance) {
  if (!has_state_of_idler(policy.graph, box, invariants)) return false;
  const Interval rounds{std::max(first, box.round.low - box.actions.high), box.round.high};
  Box idler = before_idling(policy, phase, box, invariants, rounds);
  // In slices, since both indices may grow with the clock.
  for (auto from = static_cast<Count>(rounds.low); static_cast<double>(from) <= rounds.high;
       from *= 2) {
    idler.round = {static_cast<double>(from), std::min(2 * static_cast<double>(from), rounds.high)};
    const double own = BoxValues(policy.graph, idler, invariants).range_of(phase.value).low;
    const double rival = BoxValues(policy.graph, lately_played(box, idler.round), invariants)
                             .range_of(phase.value)
                             .high;
    if (!is_beyond(own, rival, tolerance)) return false;
  }
  return true;
}

}  // namespace banditcheck

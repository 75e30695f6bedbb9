#include <banditcheck/checks/formula/assuming.hpp>
#include <banditcheck/checks/formula/gathering.hpp>
#include <banditcheck/checks/simulation/formulas/planned_updates.hpp>

namespace banditcheck {
namespace {

bool holds_whole_numbers(const Graph& graph, std::size_t slot) {
  for (NodeId id = 0; id < graph.size(); ++id) {
    if (is_slot(graph[id]) && graph[id].slot == slot) return graph[id].is_whole;
  }
  return true;  // Nothing reads it.
}

std::optional<UpdateGuard> guard_of(const Graph& graph, NodeId value, std::size_t slot,
                                    bool is_local) {
  const auto [condition, then, otherwise] = graph[value].operands;
  const Shape shape = graph[condition].shape;
  if (graph[value].op != Op::choose || graph[value].is_constant() || shape.per_context ||
      (shape.per_action && !is_local))
    return {};
  const auto is_itself = [&](NodeId id) { return is_slot(graph[id]) && graph[id].slot == slot; };
  if (!is_itself(then) && !is_itself(otherwise)) return {};
  return UpdateGuard{condition, is_itself(then)};
}

PlannedAssignment planned_update(Graph& graph, std::size_t slot, NodeId value, bool is_local,
                                 Rule rule) {
  value = gather_state(graph, value, slot);
  // All slots change at once, so one that takes another's value needs a copy of it.
  if (is_slot(graph[value])) value = graph.operation(Op::max, {value, value});
  const bool is_rounded = rule == Rule::weights && graph[value].reads.any_of({Input::probability});
  return {slot,
          value,
          is_local,
          is_rounded,
          holds_whole_numbers(graph, slot),
          is_rounded ? std::nullopt : guard_of(graph, value, slot, is_local)};
}

}  // namespace

std::vector<PlannedAssignment> planned_updates(Graph& graph, const CompiledPhase& phase) {
  const auto size_of = [&graph](NodeId id) { return graph.closure({id}, true).size(); };
  std::vector<PlannedAssignment> planned;
  for (const auto& [slot, whole] : phase.updates) {
    const NodeId others = assuming_played(graph, whole, false);
    const bool others_stay =
        is_slot(graph[others]) && graph[others].slot == slot && graph[others].shape.per_action;
    // An update that reads the chances is rounded as a whole.
    const bool others_are_simpler = others != whole && 2 * size_of(others) <= size_of(whole) &&
                                    !graph[whole].reads.any_of({Input::probability});
    if (!others_stay)
      planned.push_back(
          planned_update(graph, slot, others_are_simpler ? others : whole, false, phase.rule));
    if (!others_stay && !others_are_simpler) continue;
    planned.push_back(
        planned_update(graph, slot, assuming_played(graph, whole, true), true, phase.rule));
    // The others' update overwrites the played action's value too, so its own must always follow.
    if (!others_stay) planned.back().guard.reset();
  }
  return planned;
}

}  // namespace banditcheck

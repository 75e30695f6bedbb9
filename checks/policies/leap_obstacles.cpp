#include <banditcheck/checks/formula/assuming.hpp>
#include <banditcheck/checks/policies/leap_obstacles.hpp>
#include <banditcheck/checks/text/text.hpp>

#include <fmt/format.h>

namespace banditcheck {
namespace {

/// Whether the played action's new value follows what a pull changes, with nothing to halt it.
bool changes_with_every_pull(Graph graph, const SlotAssignment& update) {
  graph.lift_limits();
  const NodeId value = assuming_played(graph, update.value, true);
  const GraphNode& root = graph[value];
  if (root.change == Change::none || (root.op == Op::input && root.input == Input::state))
    return false;
  return std::ranges::none_of(graph.closure({value}, true), [&graph](NodeId id) {
    const Op op = is_reduction(graph[id].op) ? graph[id].fold : graph[id].op;
    return !graph[id].is_constant() && (is_comparison(op) || op == Op::min || op == Op::max ||
                                        op == Op::choose || op == Op::floor || op == Op::ceil);
  });
}

}  // namespace

std::optional<std::string> why_no_leaps(const CompiledPolicy& policy, std::size_t phase) {
  const CompiledPhase& formulas = policy.phases[phase];
  if (formulas.rule == Rule::weights)
    return fmt::format("phase {} draws each move by its `weights`", phase + 1);
  if (policy.graph[formulas.value].is_random)
    return fmt::format("the `maximise` of phase {} has a draw", phase + 1);
  if (formulas.explore) return fmt::format("phase {} has `explore`", phase + 1);
  if (policy.lateness().is_late()) return "its feedback comes late";
  if (policy.window) return "it has a `window`";
  if (policy.ridge) return "it reads a regression";
  for (const SlotAssignment& update : formulas.updates) {
    if (policy.slots[update.slot].per_context)
      return fmt::format("the state {} is kept for each context",
                         quote(policy.definition.states[update.slot].name));
    if (changes_with_every_pull(policy.graph, update))
      return fmt::format("the state {} can change with every pull",
                         quote(policy.definition.states[update.slot].name));
  }
  return {};
}

}  // namespace banditcheck

#pragma once

#include <banditcheck/checks/policies/rounding_bound.hpp>

#include <map>
#include <optional>

namespace banditcheck {

/// The range and the error of each formula of a `FloatRun`, over the first rounds of every run. The
/// run must hold each constant as the double nearest to it. What a running sum loses by being
/// rounded again and again is left out, in the state as in `total`.
class HorizonDrifts {
 public:
  HorizonDrifts(const Setting& setting, Count rounds);

  /// The node must not be random.
  NodeDrift of(NodeId id);

 private:
  NodeDrift of_input(NodeId id);
  NodeDrift of_operation(const GraphNode& node);
  NodeDrift of_frozen(std::size_t slot);
  NodeDrift of_state(NodeId state);
  NodeDrift of_probability();
  NodeDrift increment(NodeId update, NodeId state);
  [[nodiscard]] bool uses(NodeId whole, NodeId part) const;
  [[nodiscard]] bool is_input(NodeId id, Reads inputs) const;
  std::optional<double> excess_over_total(NodeId id, NodeId total);

  const Setting& setting_;
  const Graph& graph_;
  double rounds_;
  RoundedFacts no_facts_;
  Slots no_slots_;
  std::vector<bool> every_context_;
  std::vector<std::optional<NodeDrift>> known_;
  /// Of choices, whose sides may share parts: by the choice and the state.
  std::map<std::pair<NodeId, NodeId>, NodeDrift> increments_;
};

}  // namespace banditcheck

#pragma once

#include <banditcheck/checks/formula/graph.hpp>
#include <banditcheck/checks/policies/definition.hpp>
#include <memory>

namespace banditcheck {

/// Gives a frozen or a state value, which is kept in a numbered slot, the value of a node.
struct SlotAssignment {
  std::size_t slot;
  NodeId value;
};

/// Weights matter only in proportion. Shifting their exponents in strides this long keeps them from
/// overflowing, and leaves most of them unchanged from one round to the next.
inline constexpr int exponent_stride = 64;

struct CompiledPhase {
  Rule rule = Rule::maximise;
  /// It has a value for each action.
  NodeId value = 0;
  /// Equal to `value`, and quicker to keep up in doubles.
  NodeId quick_value = 0;
  /// Of weights written as exp(…). `value` shifts it by whole strides.
  std::optional<NodeId> exponent = {};
  std::optional<NodeId> condition = {};
  std::optional<NodeId> explore = {};
  std::vector<SlotAssignment> freeze = {};
  /// Of the state, after a round of this phase.
  std::vector<SlotAssignment> updates = {};

  /// What is needed before each round.
  [[nodiscard]] std::vector<NodeId> roots() const;
};

std::vector<NodeId> values_of(const std::vector<SlotAssignment>& assignments);

/// A policy file, ready to run. Its graph points into its definition, so it is never copied.
struct CompiledPolicy {
  /// Throws `std::invalid_argument` with the place and the cause.
  CompiledPolicy(std::string typed_name, Definition written);
  CompiledPolicy(const CompiledPolicy&) = delete;
  CompiledPolicy& operator=(const CompiledPolicy&) = delete;

  std::string name;
  Definition definition;
  Graph graph;
  std::vector<CompiledPhase> phases;
  /// The state's come first.
  std::vector<Shape> slots;
  std::vector<SlotAssignment> starts;
  Reads reads;
  bool is_random = false;
  /// Of what it computes. Spacing, comments and the names in `let` make no difference.
  std::string digest;

  /// Where a node was written, such as "let: width".
  [[nodiscard]] std::string place_of(NodeId id) const;

 private:
  std::vector<std::pair<std::string, const Syntax*>> places_;
};

using PolicyFile = std::shared_ptr<const CompiledPolicy>;

}  // namespace banditcheck

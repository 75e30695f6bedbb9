#pragma once

#include <algorithm>
#include <banditcheck/checks/formula/graph.hpp>
#include <banditcheck/checks/policies/definition.hpp>
#include <banditcheck/reference/policy_spec.hpp>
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

/// The moments at which formulas are computed. `condition` decides whether a phase goes on, so it
/// holds the rule of a `play` phase too. Only the first phase has a `start`.
enum class Stage : std::uint8_t { start, freeze, condition, rule, updates };
inline constexpr std::array stages{Stage::start, Stage::freeze, Stage::condition, Stage::rule,
                                   Stage::updates};

struct CompiledPhase {
  Rule rule = Rule::maximise;
  /// It has a value for each action.
  NodeId value = 0;
  /// Of weights written as exp(…). `value` shifts it by whole strides.
  std::optional<NodeId> exponent = {};
  std::optional<NodeId> condition = {};
  std::optional<NodeId> explore = {};
  std::vector<SlotAssignment> freeze = {};
  /// Of the state, after a round of this phase.
  std::vector<SlotAssignment> updates = {};

  /// By stage: its comparisons and roundings that code in doubles might decide otherwise.
  std::array<std::vector<NodeId>, stages.size()> soft_decisions = {};
  /// By stage: each `argmax_a` among whose comparisons those are.
  std::array<std::vector<NodeId>, stages.size()> leaders = {};

  /// What is needed before each round.
  [[nodiscard]] std::vector<NodeId> roots() const;
};

std::vector<NodeId> values_of(const std::vector<SlotAssignment>& assignments);

/// A policy file, ready to run. Its graph points into its definition, so it is never copied.
struct CompiledPolicy {
  /// Throws `std::invalid_argument` with the place and the cause.
  CompiledPolicy(std::string typed_name, Definition written, std::optional<PolicySpec> same = {});
  CompiledPolicy(const CompiledPolicy&) = delete;
  CompiledPolicy& operator=(const CompiledPolicy&) = delete;

  std::string name;
  Definition definition;
  Graph graph;
  std::vector<CompiledPhase> phases;
  /// The state's come first.
  std::vector<Shape> slots;
  std::vector<SlotAssignment> starts;
  /// Constants, which are computed at the `start`. Each is absent unless a formula reads its
  /// tallies.
  std::optional<NodeId> ridge;
  std::optional<NodeId> window;
  Reads reads;
  bool is_random = false;
  /// Of what it computes. Spacing, comments and the names in `let` make no difference.
  std::string digest;

  /// For one of the paper's policies: the same policy as the reference and the tuned simulator
  /// know it.
  std::optional<PolicySpec> twin;

  /// The formulas of one stage, as the file has them.
  [[nodiscard]] std::vector<NodeId> roots_of(std::size_t phase, Stage stage) const;
  [[nodiscard]] bool has_draws() const {
    return std::ranges::any_of(
        phases, [this](const CompiledPhase& phase) { return graph[phase.value].is_random; });
  }
  [[nodiscard]] const Lateness& lateness() const { return definition.lateness; }
  /// Whether it is given features before each move.
  [[nodiscard]] bool takes_features() const { return ridge && !definition.takes_guess_as_features; }
  /// Whether it remembers more than sums, so that rounds cannot be recorded many at a time.
  [[nodiscard]] bool minds_order() const {
    return !starts.empty() || window || takes_features() || lateness().is_late();
  }
  [[nodiscard]] std::size_t least_actions() const { return twin ? twin->action + 1 : 1; }
  /// `c-ucb-2` is not defined where only some actions reach a context.
  [[nodiscard]] bool needs_positive_guess() const {
    return twin && twin->family == Family::c_ucb_2;
  }
  /// Where a node was written, such as "let: width".
  [[nodiscard]] std::string place_of(NodeId id) const;

 private:
  std::vector<std::pair<std::string, const Syntax*>> places_;
};

using PolicyFile = std::shared_ptr<const CompiledPolicy>;

/// The same policy under the same name, learning so late. Throws `std::invalid_argument`.
PolicyFile with_lateness(const PolicyFile& policy, const Lateness& lateness);

}  // namespace banditcheck

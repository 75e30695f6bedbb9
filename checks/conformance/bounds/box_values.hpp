#pragma once

#include <banditcheck/checks/formula/graph.hpp>
#include <banditcheck/checks/numeric/interval.hpp>
#include <banditcheck/checks/policies/lateness.hpp>

#include <algorithm>
#include <cmath>
#include <limits>
#include <map>
#include <memory>
#include <optional>
#include <tuple>

namespace banditcheck {

/// A set of moments of runs, as seen by one action and one context.
struct Box {
  Interval actions;
  Interval contexts;
  Interval horizon;
  Interval round = {};
  /// Of that action.
  Interval plays = {};
  Interval mean = {-std::numeric_limits<double>::infinity(),
                   std::numeric_limits<double>::infinity()};
  /// Its plays less those of the least played action.
  Interval lead = {0, std::numeric_limits<double>::infinity()};
  /// If it has been played, its last play is among so many latest rounds.
  double most_idle = std::numeric_limits<double>::infinity();
  /// Of every action.
  double least_plays = 0;
  double most_plays = std::numeric_limits<double>::infinity();
  /// 1 if the tallies include the round, as in an update. Under late feedback, that is the round
  /// after which the outcome is learned.
  double is_tallied = 0;
  /// Further inputs and comparisons of that action that are narrowed, by node.
  std::map<NodeId, Interval> narrowed = {};

  /// What all the actions but one have been played, at the least.
  [[nodiscard]] double plays_of_others() const { return (actions.low - 1) * least_plays; }
};

/// The most that a part of the state starts at, and that one round adds to it.
struct Climb {
  double start;
  double if_played;
  double if_idle;
};

/// What holds in every box.
struct Invariants {
  double least_guess = 0;
  /// By slot.
  std::vector<Interval> slots = {};
  /// By slot: whether its values sum to 1 over the contexts.
  std::vector<bool> is_law = {};
  // The rest are by slot of the state.
  std::map<std::size_t, Climb> climbs = {};
  /// Pairs of which the first is never above the second.
  std::vector<std::pair<std::size_t, std::size_t>> ordered = {};
  /// Of an action that was never played.
  std::vector<Interval> unplayed = {};
  /// Row r is of an action that was played in the latest r + 1 rounds. Copies share the many rows.
  std::shared_ptr<const std::vector<std::vector<Interval>>> lately_played = {};

  RewardRange rewards = {};
  Interval features = {};
  Lateness lateness = {};
  std::optional<NodeId> window = {};
  std::optional<NodeId> ridge = {};

  /// It is 0 for an action that was never played.
  [[nodiscard]] Interval range_of_mean(Interval plays) const {
    if (plays.high == 0) return {0, 0};
    return plays.low > 0 ? Interval{rewards.low, rewards.high}
                         : Interval{std::min(0.0, rewards.low), std::max(0.0, rewards.high)};
  }
};

inline constexpr Interval any_number{-std::numeric_limits<double>::infinity(),
                                     std::numeric_limits<double>::infinity()};

inline Interval hull(Interval a, Interval b) {
  return {std::min(a.low, b.low), std::max(a.high, b.high)};
}

/// Whether an index is so far above another that the other's action is no legal move.
inline bool is_beyond(double index, double other, double tolerance) {
  return index > other + (tolerance + 1e-6) * std::max(1.0, std::min(std::abs(other), 1e300));
}

/// The moments of these sizes in those rounds.
Box during(const Box& sizes, Interval rounds, double least_plays, bool is_tallied = false);

/// Bounds a policy's formulas over a box. Beside its range, each value is kept as a linear form, so
/// that what two sides share cancels. The last bits are not rounded outward: a branch that only
/// they could reach is a close decision.
class BoxValues {
 public:
  /// Whether a value is that of the box's own action, or of any.
  enum class Whose : std::uint8_t { own, any };

  /// All must outlive it.
  BoxValues(const Graph& graph, const Box& box, const Invariants& invariants);

  Interval range_of(NodeId id, Whose whose = Whose::own) { return of(id, whose).range; }
  /// Of a node's second operand less its first. Ends that are within rounding of 0 are 0.
  Interval margin_of(NodeId id, Whose whose = Whose::own);
  /// The most by which one value exceeds another.
  double most_above(NodeId id, NodeId other);
  /// The values of an input from which a formula can come to lie in `reached`.
  Interval origins(NodeId id, NodeId input, Interval reached);
  bool may_hold(NodeId id, Whose whose = Whose::own);
  bool may_fail(NodeId id, Whose whose = Whose::own) { return range_of(id, whose).contains(0); }
  /// Whether its values surely sum to 1 over the contexts.
  bool is_law(NodeId id, Whose whose = Whose::own);

 private:
  /// A constant plus multiples of unknowns, each of which has a range of its own.
  struct Form {
    Interval range;
    double constant = 0;
    std::map<std::size_t, double> multiples = {};
  };
  struct Unknown {
    Interval range;
    bool is_per_context;
  };

  const Form& of(NodeId id, Whose whose);
  Form unknown(Interval range, bool is_per_context = false);
  [[nodiscard]] Interval span_of(const Form& form) const;
  [[nodiscard]] Form sum(const Form& a, double factor, const Form& b) const;
  Form compute(NodeId id, Whose whose);
  const Form& own_mean();
  const Form& count(Whose whose);
  Form of_state(const GraphNode& node, Whose whose, Interval range);
  Form of_input(NodeId id, Whose whose);
  Interval range_of_input(const GraphNode& node, Whose whose);
  Interval range_of_tally(Input input, Interval plays);
  [[nodiscard]] Interval range_of_state(std::size_t slot, Interval plays, double most_idle) const;
  [[nodiscard]] Interval plays_of(Whose whose) const;
  Form of_comparison(NodeId id, Whose whose);
  Form of_sum(const GraphNode& node, Whose whose);
  std::optional<NodeId> goal_of_step(NodeId step, NodeId from, Whose whose);
  Form of_choice(const GraphNode& node, Whose whose);
  Form of_quotient(const GraphNode& node, Whose whose);
  Form over_actions(const GraphNode& node);
  Form sum_over_contexts(NodeId term, Whose whose);
  Form average(NodeId law, NodeId term, Whose whose);

  const Graph& graph_;
  const Box& box_;
  const Invariants& invariants_;
  /// Of the rounds that the tallies include.
  Interval done_;
  std::vector<Unknown> unknowns_;
  /// By node and whose.
  std::vector<std::optional<Form>> forms_;
  /// The unknown that is an average of another, by law, whose and that other.
  std::map<std::tuple<NodeId, Whose, std::size_t>, std::size_t> averages_;
  /// By whose and slot: the unknown that is a part of the state.
  std::map<std::pair<Whose, std::size_t>, std::size_t> states_;
  /// Pairs of unknowns, of which the first is never above the second.
  std::vector<std::pair<std::size_t, std::size_t>> ordered_;
  /// The action's variance, and the mean of a lone context, are bounded by it.
  std::optional<Form> own_mean_;
  /// By whose. A total is bounded by it.
  std::array<std::optional<Form>, 2> counts_;
};

}  // namespace banditcheck

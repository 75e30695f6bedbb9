#pragma once

#include <array>
#include <banditcheck/checks/formula/operations.hpp>
#include <banditcheck/reference/rational.hpp>
#include <concepts>
#include <map>
#include <optional>

namespace banditcheck {

using NodeId = std::uint32_t;

/// What a policy's formulas can read. Stored digests hold these codes, so none may change.
enum class Input : std::uint8_t {
  actions = 0,
  contexts = 1,
  horizon = 2,
  infinity = 3,
  round = 4,
  action = 5,
  context = 6,
  guess = 7,
  frequency = 8,
  count = 9,
  total = 10,
  mean = 11,
  variance = 12,
  context_count = 13,
  context_total = 14,
  context_mean = 15,
  context_variance = 16,
  frozen = 17,
  state = 18,
  played = 19,
  reward = 20,
  probability = 21,
  /// 1 for the context that the round gave.
  seen = 22,
  // Only where feedback is late: an action's moves without an outcome, and all outcomes learned.
  pending = 23,
  learned = 24,
  // An action's share of the window.
  recent_count = 25,
  recent_total = 26,
  recent_mean = 27,
  /// How many features each action is given.
  features = 28,
  // What a regression says at an action's features: θᵀx, and xᵀA⁻¹x.
  ridge_mean = 29,
  ridge_variance = 30,
  shared_mean = 31,
  shared_variance = 32
};

/// A set of inputs.
class Reads {
 public:
  Reads() = default;
  template <std::same_as<Input>... Inputs>
  constexpr Reads(Input first, Inputs... others) : bits_((bit_of(first) | ... | bit_of(others))) {}
  Reads& operator|=(Reads other) {
    bits_ |= other.bits_;
    return *this;
  }
  [[nodiscard]] bool any_of(Reads other) const { return (bits_ & other.bits_) != 0; }
  [[nodiscard]] bool only(Reads other) const { return (bits_ & ~other.bits_) == 0; }

  [[nodiscard]] bool action_tallies() const {
    return any_of({Input::count, Input::total, Input::mean, Input::variance, Input::frequency});
  }
  [[nodiscard]] bool context_tallies() const {
    return any_of(
        {Input::context_count, Input::context_total, Input::context_mean, Input::context_variance});
  }
  [[nodiscard]] bool contexts() const {
    return context_tallies() ||
           any_of({Input::guess, Input::frequency, Input::context, Input::seen});
  }
  [[nodiscard]] bool variances() const {
    return any_of({Input::variance, Input::context_variance});
  }
  [[nodiscard]] bool window() const {
    return any_of({Input::recent_count, Input::recent_total, Input::recent_mean});
  }
  [[nodiscard]] bool own_regressions() const {
    return any_of({Input::ridge_mean, Input::ridge_variance});
  }
  [[nodiscard]] bool shared_regression() const {
    return any_of({Input::shared_mean, Input::shared_variance});
  }
  [[nodiscard]] bool regressions() const { return own_regressions() || shared_regression(); }

 private:
  static constexpr std::uint64_t bit_of(Input input) {
    return std::uint64_t{1} << static_cast<unsigned>(input);
  }

  std::uint64_t bits_ = 0;
};

/// Which of a node's values one round can change. Or-ing the bits of two gives that of both.
enum class Change : std::uint8_t { none = 0, of_action = 1, of_context = 2, all = 3 };

struct Shape {
  bool per_action = false;
  bool per_context = false;
};

/// One value of a node. The action and the context are 0 where it does not vary with them.
struct Cell {
  NodeId node = 0;
  std::size_t action = 0;
  std::size_t context = 0;

  bool operator==(const Cell&) const = default;
};

/// A value that a cell is given, in place of the one that its operation would compute.
struct Pin {
  Cell cell;
  double value;

  bool operator==(const Pin&) const = default;
};

struct GraphNode {
  Op op = Op::number;
  /// An operation with fewer than three repeats its first.
  std::array<NodeId, 3> operands = {};
  std::size_t arity = 0;
  Op fold = Op::add;
  Input input = Input::actions;
  /// Which frozen or state value an input is.
  std::size_t slot = 0;
  Rational number = 0;
  double rounded = 0;

  Shape shape = {};
  Change change = Change::none;
  Reads reads = {};
  /// Whether its value is always a whole number.
  bool is_whole = false;
  bool is_random = false;

  /// For messages. It points into the policy's definition.
  const Syntax* source = nullptr;

  /// Whether it is one number, fixed by K, Z and T.
  [[nodiscard]] bool is_constant() const {
    return !is_random && !shape.per_action &&
           reads.only({Input::actions, Input::contexts, Input::horizon, Input::infinity});
  }
};

/// Formulas with their names resolved, in which equal parts are one node. Operands come before
/// what uses them. Adding a node past a limit throws `std::invalid_argument`.
class Graph {
 public:
  static constexpr std::size_t most_nodes = 2000;
  static constexpr std::size_t deepest = 400;

  NodeId number(const Rational& value);
  NodeId input(Input input);
  NodeId slot(Input input, std::size_t slot, Shape shape, bool is_whole);
  /// Each draw is a new node.
  NodeId operation(Op op, const std::vector<NodeId>& operands, const Syntax* source = nullptr,
                   Op fold = Op::add);

  /// For a copy that gains nodes of ours, which are no part of the user's file.
  void lift_limits() { has_limits_ = false; }

  [[nodiscard]] const GraphNode& operator[](NodeId id) const { return nodes_[id]; }
  [[nodiscard]] std::size_t size() const { return nodes_.size(); }

  /// The roots and all that they use, in order. With `stops_at_constants`, not what a constant
  /// uses.
  [[nodiscard]] std::vector<NodeId> closure(const std::vector<NodeId>& roots,
                                            bool stops_at_constants = false) const;
  /// Whether it compares whole numbers, which no rounding can get wrong.
  [[nodiscard]] bool is_sharp(const GraphNode& comparison) const {
    return nodes_[comparison.operands[0]].is_whole && nodes_[comparison.operands[1]].is_whole;
  }
  /// Whether it is a comparison or a rounding that code in doubles might decide otherwise.
  [[nodiscard]] bool is_soft_decision(const GraphNode& node) const {
    return (is_comparison(node.op) || node.op == Op::floor || node.op == Op::ceil) &&
           !node.is_random && !is_sharp(node);
  }
  /// The value in doubles of a formula that reads no input.
  [[nodiscard]] std::optional<double> literal_value(NodeId id) const;
  /// Equal for graphs that compute the same in the same way.
  [[nodiscard]] std::string text() const;

 private:
  NodeId add(GraphNode node);

  std::vector<GraphNode> nodes_;
  std::vector<std::size_t> depths_;
  std::map<std::string, NodeId> known_;
  bool has_limits_ = true;
};

}  // namespace banditcheck

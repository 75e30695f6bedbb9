#pragma once

#include <banditcheck/checks/policies/facts.hpp>
#include <banditcheck/checks/policies/setting.hpp>
#include <functional>
#include <span>
#include <unordered_map>

namespace banditcheck {

/// The round that an update of the state sees.
struct LastRound {
  Action action;
  Rational reward;
  /// Of a phase with `weights`: the chance that each action had.
  std::span<const double> chances = {};
  Context context = 0;
  /// That of its move, if later moves have been made.
  std::optional<Count> round = {};
};

/// A policy's formulas at one moment, computed precisely and only as far as they are asked for.
/// It is a view, and owns nothing that it reads.
class PreciseValues {
 public:
  PreciseValues(const Setting& setting, const RunFacts& facts, const Slots& slots)
      : setting_(setting), facts_(facts), slots_(slots) {}

  /// Throws `std::invalid_argument` if the formula has no value.
  const Precise& at(NodeId id, Action action = 0, Context context = 0);
  bool holds(NodeId id, Action action) { return arithmetic.sign(at(id, action)) != 0; }

  PreciseArithmetic arithmetic;
  /// Set it before the first call.
  std::optional<LastRound> last_round;
  /// Likewise, for a formula with draws: the value of one, given its operands. It may throw
  /// `NoValue`.
  std::function<Precise(const Cell&, const Precise&, const Precise&)> drawn;

 private:
  Precise compute(NodeId id, Action action, Context context);
  Precise reduce(const GraphNode& node, Action action, Context context);
  [[nodiscard]] Precise read(const GraphNode& node, Action action, Context context) const;
  Precise predicted(const GraphNode& node, Action action);
  [[nodiscard]] Count round() const {
    return last_round ? last_round->round.value_or(facts_.rounds) : facts_.rounds + 1;
  }

  const Setting& setting_;
  const RunFacts& facts_;
  const Slots& slots_;
  std::unordered_map<std::size_t, Precise> known_;
};

}  // namespace banditcheck

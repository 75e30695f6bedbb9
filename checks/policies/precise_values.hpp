#pragma once

#include <banditcheck/checks/policies/facts.hpp>
#include <banditcheck/checks/policies/setting.hpp>
#include <unordered_map>

namespace banditcheck {

/// How to decide a comparison whose sides are within the tolerance of each other.
enum class Lean : std::uint8_t { exactly, to_true, to_false };

/// The round that an update of the state sees.
struct LastRound {
  Action action;
  Rational reward;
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
  // Set these before the first call.
  Lean lean = Lean::exactly;
  Rational tolerance = 0;
  std::optional<LastRound> last_round;

 private:
  Precise compute(NodeId id, Action action, Context context);
  Precise reduce(const GraphNode& node, Action action, Context context);
  [[nodiscard]] Precise read(const GraphNode& node, Action action, Context context) const;
  [[nodiscard]] Count round() const { return facts_.rounds + (last_round ? 0 : 1); }

  const Setting& setting_;
  const RunFacts& facts_;
  const Slots& slots_;
  std::unordered_map<std::size_t, Precise> known_;
};

}  // namespace banditcheck

#pragma once

#include <banditcheck/checks/formula/graph.hpp>
#include <banditcheck/checks/policies/exact_regression.hpp>
#include <banditcheck/checks/policies/regressions.hpp>
#include <banditcheck/checks/policies/reward_range.hpp>
#include <banditcheck/checks/policies/window.hpp>
#include <banditcheck/reference/environment.hpp>

namespace banditcheck {

struct ExactTally {
  Count count = 0;
  Rational total = 0;
  Rational squares = 0;

  [[nodiscard]] Rational mean() const { return count == 0 ? 0 : total / count; }
  [[nodiscard]] Rational variance() const {
    return count == 0 ? 0 : (squares - total * total / count) / count;
  }
  bool operator==(const ExactTally&) const = default;
};

struct RoundedTally {
  /// In `RunFacts`, each number is within so many last places of the truth, whichever way the
  /// processor rounds. It is 0 only if the truth is.
  static constexpr double roundings = 6;
  /// Stands for every smaller positive number, and its negative likewise.
  static constexpr double least = 1e-290;

  double count = 0;
  double total = 0;
  double mean = 0;
  double variance = 0;

  static RoundedTally of(const ExactTally& tally, bool with_variance);

  /// By its place after `Input::count`, `Input::context_count` or `Input::recent_count`.
  [[nodiscard]] double read(Input input) const {
    constexpr std::array members{&RoundedTally::count, &RoundedTally::total, &RoundedTally::mean,
                                 &RoundedTally::variance};
    return this->*members[(static_cast<std::size_t>(input) -
                           static_cast<std::size_t>(Input::count)) %
                          members.size()];
  }
};

/// A run's tallies in doubles. Those that its policy never reads need not be kept up.
struct RoundedFacts {
  RoundedFacts(std::size_t action_count, std::size_t context_count, Reads reads,
               RewardRange range = {})
      : rewards(range),
        actions(action_count),
        contexts(context_count),
        visits(reads.any_of({Input::frequency}) ? action_count * context_count : 0),
        pending(reads.any_of({Input::pending}) ? action_count : 0),
        recent(reads.window() ? action_count : 0) {}

  RewardRange rewards;
  /// The moves made.
  Count rounds = 0;
  /// The outcomes learned. The simulator keeps it only where feedback is late.
  Count learned = 0;
  std::vector<RoundedTally> actions;
  std::vector<RoundedTally> contexts;
  /// By action and then context. Empty unless the policy reads `frequency`.
  std::vector<double> visits;
  // By action. Each is empty unless the policy reads it.
  std::vector<double> pending;
  std::vector<RoundedTally> recent;
  Regressions regressions;

  [[nodiscard]] double visits_of(Action action, Context context) const {
    return visits[action * contexts.size() + context];
  }
  void add_visits(Action action, Context context, double times) {
    if (!visits.empty()) visits[action * contexts.size() + context] += times;
  }

  /// The value of an input that is a tally, or the round.
  [[nodiscard]] double read(Input input, Action action, Context context) const {
    if (input >= Input::pending) [[unlikely]]
      return read_further(input, action);
    if (input >= Input::context_count) return contexts[context].read(input);
    if (input >= Input::count) return actions[action].read(input);
    if (input == Input::round) return static_cast<double>(rounds + 1);
    return actions[action].count == 0 ? 0 : visits_of(action, context) / actions[action].count;
  }

 private:
  [[nodiscard]] double read_further(Input input, Action action) const;
};

/// Rounded tallies, with the exact ones behind them.
class RunFacts : public RoundedFacts {
 public:
  using RoundedFacts::RoundedFacts;
  virtual ~RunFacts() = default;

  [[nodiscard]] virtual ExactTally exact_action(Action action) const = 0;
  [[nodiscard]] virtual ExactTally exact_context(Context context) const = 0;
  /// True only if the two actions have the same count, total and variance.
  [[nodiscard]] virtual bool alike(Action one, Action other) const = 0;
  /// The action's share of the window.
  [[nodiscard]] virtual ExactTally exact_recent(Action /*action*/) const {
    throw std::logic_error("these facts have no window");
  }
  /// Of features that are given: the action's own regression, or else the shared one.
  [[nodiscard]] virtual const ExactRegression& exact_regression(
      std::optional<Action> /*action*/) const {
    throw std::logic_error("these facts have no features");
  }
};

struct Setting;

/// Facts that are kept as fractions.
class ExactFacts final : public RunFacts {
 public:
  ExactFacts(std::size_t action_count, std::size_t context_count, Reads reads,
             RewardRange range = {})
      : RunFacts(action_count, context_count, reads, range),
        reads_(reads),
        actions_(action_count),
        contexts_(context_count) {}

  /// With the window and the regressions that its policy reads.
  explicit ExactFacts(const Setting& setting);

  /// Both of the next two.
  void record(Action action, Context context, const Rational& reward);
  void note_move(Action action);
  /// The features of its move must be those shown last. Throws `std::invalid_argument` if the
  /// action, the context or the reward is out of range.
  void learn(Action action, Context context, const Rational& reward);
  void set_action(Action action, ExactTally tally);
  void set_context(Context context, ExactTally tally);

  [[nodiscard]] ExactTally exact_action(Action action) const override { return actions_[action]; }
  [[nodiscard]] ExactTally exact_context(Context context) const override {
    return contexts_[context];
  }
  [[nodiscard]] bool alike(Action one, Action other) const override {
    return actions_[one] == actions_[other];
  }
  [[nodiscard]] ExactTally exact_recent(Action action) const override { return recent_[action]; }
  [[nodiscard]] const ExactRegression& exact_regression(
      std::optional<Action> action) const override {
    return action ? given_[*action] : given_.back();
  }

 private:
  void add_to_window(Action action, const Rational& reward);
  void add_to_regressions(Action action, const Rational& reward);

  Reads reads_;
  std::vector<ExactTally> actions_;
  std::vector<ExactTally> contexts_;
  std::vector<ExactTally> recent_;
  Window<std::pair<Action, Rational>> window_;
  /// Of features that are given: each action's own if they are read, and then the shared one.
  std::vector<ExactRegression> given_;
};

/// The very numbers that the doubles hold.
Row exact_row(std::span<const double> features);

}  // namespace banditcheck

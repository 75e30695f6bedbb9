#include <algorithm>
#include <banditcheck/checks/exact/state_space.hpp>
#include <banditcheck/checks/policies/filter.hpp>
#include <banditcheck/reference/policy.hpp>
#include <utility>

namespace banditcheck {
namespace {

class BuiltInStates final : public StateSpace {
 public:
  BuiltInStates(const PolicySpec& policy, const Environment& environment, Count horizon,
                const ExactOptions& options)
      : policy_(policy),
        horizon_(horizon),
        options_(options),
        codec_(policy, environment, options.wants_law),
        schedule_(policy, environment.actions(), horizon),
        widths_(policy, environment.actions(), environment.contexts(), horizon),
        history_(environment.actions(), environment.contexts()),
        rounded_(history_) {}

  State opening() override { return codec_.opening(schedule_.opening()); }

  bool take_up(const State& state, Count rounds) override {
    state_ = state;
    is_scored_ = false;
    history_.rounds = rounds;
    codec_.unpack(state_, history_);
    return !options_.stops || !options_.stops(history_);
  }

  Action choose() override {
    const Phase phase = schedule_.advance(StateCodec::phase(state_), history_.rounds, *this);
    codec_.set_phase(state_, phase);
    if (phase == Phase::fixed) return policy_.action;
    if (is_exploring(phase)) return static_cast<Action>(history_.rounds) % history_.actions.size();
    return filter().first_maximiser(phase);
  }

  void find_successor(Action action, Context context, SumTable::Id reward,
                      State& successor) override {
    successor = state_;
    codec_.record(successor, action, context, reward);
  }

  SumTable::Id reward_id(const Rational& reward) override { return codec_.reward_id(reward); }
  [[nodiscard]] const Rational& regret(const State& state) const override {
    return codec_.regret(state);
  }
  [[nodiscard]] bool has_switched(const State& state) const override {
    return policy_.is_adaptive() && StateCodec::phase(state) == Phase::per_action;
  }
  [[nodiscard]] double bytes() const override { return codec_.bytes(); }

  // The signs that `Schedule` asks for, about the state in hand.
  [[nodiscard]] bool keeps_guess() const { return position().keeps_guess(); }
  void replace_guess() { codec_.set_guess(state_, history_.frequencies()); }
  bool test_passes() { return filter().test_passes(no_leeway_); }

 private:
  [[nodiscard]] Position position() const {
    return {policy_, horizon_, codec_.guess(state_).exact, history_};
  }

  Filter filter() {
    if (!std::exchange(is_scored_, true)) {
      rounded_.rounds = history_.rounds;
      std::ranges::transform(history_.actions, rounded_.actions.begin(), RoundedHistory::Cell::of);
      std::ranges::transform(history_.contexts, rounded_.contexts.begin(),
                             RoundedHistory::Cell::of);
      scores_.compute(widths_, codec_.guess(state_).groups, rounded_);
    }
    return {scores_, position()};
  }

  const PolicySpec& policy_;
  Count horizon_;
  const ExactOptions& options_;
  StateCodec codec_;
  Schedule schedule_;
  Widths widths_;
  Leeway no_leeway_;

  State state_;
  History history_;
  RoundedHistory rounded_;
  Scores scores_;
  bool is_scored_ = false;
};

}  // namespace

std::unique_ptr<StateSpace> built_in_states(const PolicySpec& policy,
                                            const Environment& environment, Count horizon,
                                            const ExactOptions& options) {
  require_playable(policy, environment.guess(), horizon);
  return std::make_unique<BuiltInStates>(policy, environment, horizon, options);
}

}  // namespace banditcheck

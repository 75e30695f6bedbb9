#include <algorithm>
#include <banditcheck/checks/policies/facts.hpp>
#include <banditcheck/checks/policies/setting.hpp>
#include <stdexcept>

namespace banditcheck {

RoundedTally RoundedTally::of(const ExactTally& tally, bool with_variance) {
  const auto with_sign_of = [](const Rational& value, double size) {
    return value.sign() * std::max(least, std::abs(size));
  };
  const auto rounded = [&](const Rational& value) {
    return with_sign_of(value, value.gmp().get_d());
  };
  const auto count = static_cast<double>(tally.count);
  const double total = rounded(tally.total);
  return {count, total, total == 0 ? 0 : with_sign_of(tally.total, total / count),
          with_variance ? rounded(tally.variance()) : 0};
}

double RoundedFacts::read_further(Input input, Action action) const {
  if (input == Input::pending) return pending[action];
  if (input == Input::learned) return static_cast<double>(learned);
  if (input == Input::features) return static_cast<double>(regressions.features()->size);
  return input < Input::features ? recent[action].read(input) : regressions.read(input, action);
}

Row exact_row(std::span<const double> features) {
  Row row;
  for (const double feature : features) row.push_back(Rational::from_double(feature));
  return row;
}

ExactFacts::ExactFacts(const Setting& setting)
    : ExactFacts(setting.actions(), setting.contexts(), setting.policy->reads, setting.rewards) {
  recent_.resize(recent.size());
  window_ = decltype(window_)(setting.window);
  regressions = setting.fresh_regressions();
  if (setting.policy->takes_features())
    given_.assign((reads_.own_regressions() ? setting.actions() : 0) + 1,
                  ExactRegression(setting.features));
}

void ExactFacts::record(Action action, Context context, const Rational& reward) {
  learn(action, context, reward);
  note_move(action);
}

void ExactFacts::note_move(Action action) {
  ++rounds;
  if (!pending.empty()) ++pending[action];
}

void ExactFacts::add_to_window(Action action, const Rational& reward) {
  const auto change = [this](Action whose, const Rational& value, Count times) {
    recent_[whose].count += times;
    recent_[whose].total += times * value;
    recent[whose] = RoundedTally::of(recent_[whose], false);
  };
  change(action, reward, 1);
  if (const auto oldest = window_.add({action, reward})) change(oldest->first, oldest->second, -1);
}

void ExactFacts::add_to_regressions(Action action, const Rational& reward) {
  regressions.add(action, reward.to_double());
  if (given_.empty()) return;
  const Row features = exact_row(regressions.features()->of(action));
  if (reads_.own_regressions()) given_[action].add(features, reward);
  if (reads_.shared_regression()) given_.back().add(features, reward);
}

void ExactFacts::learn(Action action, Context context, const Rational& reward) {
  if (action >= actions_.size() || context >= contexts_.size() || !rewards.contains(reward)) {
    throw std::invalid_argument("the action, the context or the reward is out of range");
  }
  const auto add = [&](ExactTally& tally, RoundedTally& rounded) {
    ++tally.count;
    tally.total += reward;
    if (reads_.variances()) tally.squares += reward * reward;
    rounded = RoundedTally::of(tally, reads_.variances());
  };
  add(actions_[action], actions[action]);
  if (reads_.contexts()) add(contexts_[context], contexts[context]);
  add_visits(action, context, 1);
  if (!recent_.empty()) add_to_window(action, reward);
  if (regressions.features()) add_to_regressions(action, reward);
  if (!pending.empty()) --pending[action];
  ++learned;
}

void ExactFacts::set_action(Action action, ExactTally tally) {
  actions[action] = RoundedTally::of(tally, reads_.variances());
  actions_[action] = std::move(tally);
}

void ExactFacts::set_context(Context context, ExactTally tally) {
  contexts[context] = RoundedTally::of(tally, reads_.variances());
  contexts_[context] = std::move(tally);
}

}  // namespace banditcheck

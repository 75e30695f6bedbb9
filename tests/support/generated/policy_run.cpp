#include "support/generated/policy_run.hpp"

#include <algorithm>
#include <cmath>
#include <span>

namespace banditcheck::generated {
namespace {

bool any_unknown(std::span<const double> values) {
  return std::ranges::any_of(values, [](double x) { return std::isnan(x); });
}

}  // namespace

PolicyRun::PolicyRun(const Circuit& circuit, const Style& style, Fault fault, const RunSetup& setup,
                     Dice& dice)
    : circuit_(circuit),
      fault_(fault),
      actions_(setup.actions),
      sheet_(circuit, style, setup.actions, setup.contexts, dice),
      tallies_(sheet_, style, fault, setup),
      next_state_(circuit.state.size()) {
  store_setup(setup);
  for (std::size_t i = 0; i < next_state_.size(); ++i) {
    sheet_.read_by_action(circuit.state[i].start, next_state_[i]);
    std::ranges::copy(next_state_[i], sheet_.stored(circuit.state[i].stored));
  }
  delayed_state_ = next_state_;
  sheet_.forget();
  freeze();
}

void PolicyRun::store_setup(const RunSetup& setup) {
  *sheet_.stored(kActionCount) = static_cast<double>(setup.actions);
  *sheet_.stored(kContextCount) = static_cast<double>(setup.contexts);
  *sheet_.stored(kHorizon) = static_cast<double>(setup.horizon);
  *sheet_.stored(kLogHorizon) = std::log(static_cast<double>(setup.horizon));
  *sheet_.stored(kRound) = 1;
  *sheet_.stored(kCompleted) = 1;
  for (Action a = 0; a < actions_; ++a) sheet_.stored(kActionNumber)[a] = static_cast<double>(a);
  for (Context z = 0; z < setup.contexts; ++z) {
    sheet_.stored(kContextNumber)[z] = static_cast<double>(z);
    for (Action a = 0; a < setup.marginals.size(); ++a) {
      sheet_.stored(kGuess)[z * actions_ + a] = setup.marginals[a][z];
    }
  }
}

void PolicyRun::freeze() {
  for (const auto& [stored, source] : phase().freeze) {
    std::ranges::copy(sheet_.value(source), sheet_.stored(stored));
    sheet_.forget();
  }
}

bool PolicyRun::settle_phase() {
  if (fault_ == Fault::kNeverFrozen) freeze();
  while (!in_last_phase()) {
    const Outlook next = outlook();
    if (next != Outlook::kEnds) return next == Outlook::kGoesOn;
    ++phase_;
    freeze();
  }
  return true;
}

PolicyRun::Outlook PolicyRun::outlook() {
  const PhaseWires& wires = phase();
  bool unknown = false;
  if (wires.lasts_while) {
    std::span<const double> holds = sheet_.value(*wires.lasts_while);
    if (fault_ == Fault::kWhileOfFirstAction) holds = holds.first(1);
    if (std::ranges::find(holds, 0.0) != holds.end()) return Outlook::kEnds;
    unknown = any_unknown(holds);
  }
  if (wires.rule == Rule::kPlay) {
    std::span<const double> meets = sheet_.value(wires.score);
    if (fault_ == Fault::kActionsPast32Ignored && meets.size() > 32) meets = meets.first(32);
    if (std::ranges::none_of(meets, [](double x) { return std::abs(x) > 0; })) {
      return any_unknown(meets) ? Outlook::kUnknown : Outlook::kEnds;
    }
  }
  return unknown ? Outlook::kUnknown : Outlook::kGoesOn;
}

void PolicyRun::observe(Action action, Context context, double reward,
                        const std::vector<double>& chances) {
  *sheet_.stored(kReward) = reward;
  for (Action a = 0; a < actions_; ++a) {
    sheet_.stored(kPlayed)[a] = a == action ? 1 : 0;
    sheet_.stored(kMoveChance)[a] = phase().rule == Rule::kPlay ? 1 : chances[a];
  }
  if (fault_ == Fault::kStateBeforeTallies) update_state(action);
  tallies_.add(action, context, reward);
  if (fault_ != Fault::kStateBeforeTallies) update_state(action);
  *sheet_.stored(kCompleted) = *sheet_.stored(kRound);
  *sheet_.stored(kRound) += 1;
  sheet_.forget();
}

void PolicyRun::update_state(Action action) {
  if (fault_ == Fault::kStateOnlyInLastPhase && !in_last_phase()) return;
  sheet_.forget();
  for (std::size_t i = 0; i < next_state_.size(); ++i) {
    sheet_.read_by_action(circuit_.state[i].update, next_state_[i]);
    if (fault_ == Fault::kStateInSequence) store_state(i, action);
  }
  if (fault_ == Fault::kLateState) next_state_.swap(delayed_state_);
  for (std::size_t i = 0; i < next_state_.size(); ++i) store_state(i, action);
}

void PolicyRun::store_state(std::size_t index, Action played) {
  double* stored = sheet_.stored(circuit_.state[index].stored);
  for (Action a = 0; a < actions_; ++a) {
    if (a == played || fault_ != Fault::kStateOfPlayedOnly) stored[a] = next_state_[index][a];
  }
  sheet_.forget();
}

}  // namespace banditcheck::generated

#include "support/generated/policy_run.hpp"

#include <algorithm>
#include <cmath>
#include <span>
#include <utility>

namespace banditcheck::generated {
namespace {

bool any_unknown(std::span<const double> values) {
  return std::ranges::any_of(values, [](double x) { return std::isnan(x); });
}

}  // namespace

PolicyRun::PolicyRun(const Circuit& circuit, const Style& style, Fault fault, const RunSetup& setup,
                     Count batch, Dice& dice)
    : circuit_(circuit),
      fault_(fault),
      actions_(setup.actions),
      contexts_(setup.contexts),
      sheet_(circuit, style, setup.actions, setup.contexts, dice),
      tallies_(store_setup(setup), style, fault, setup),
      recent_(circuit, sheet_, style, fault, setup.actions),
      linear_(circuit, sheet_, style, fault, setup),
      inbox_(batch, fault),
      next_state_(circuit.state.size()) {
  for (std::size_t i = 0; i < next_state_.size(); ++i) {
    sheet_.read_per(circuit.state[i].per, circuit.state[i].start, next_state_[i]);
    std::ranges::copy(next_state_[i], sheet_.stored(circuit.state[i].stored));
  }
  delayed_state_ = next_state_;
  sheet_.forget();
  freeze();
}

Sheet& PolicyRun::store_setup(const RunSetup& setup) {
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
  return sheet_;
}

void PolicyRun::freeze() {
  for (const auto& [stored, source] : phase().freeze) {
    std::ranges::copy(sheet_.value(source), sheet_.stored(stored));
    sheet_.forget();
  }
}

void PolicyRun::begin_round() {
  for (const Feedback& feedback : inbox_.take_due()) learn(feedback);
  *sheet_.stored(kRound) = static_cast<double>(moves() + 1);
  linear_.read_at(shown_);
  sheet_.forget();
}

bool PolicyRun::settle_phase() {
  begin_round();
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

void PolicyRun::redraw(Dice& dice) {
  linear_.draw_noise(dice);
  sheet_.forget();
}

void PolicyRun::note_move(Action action, const std::vector<double>& chances) {
  Move move{.round = moves() + 1, .action = action, .rows = shown_};
  if (circuit_.reads(kMoveChance)) move.chances = chances;
  if (phase().rule == Rule::kPlay) std::ranges::fill(move.chances, 1);
  inbox_.note_move(std::move(move));
  tallies_.note_move(action);
}

void PolicyRun::learn(const Feedback& feedback) {
  const auto& [move, context, reward, features] = feedback;
  if (fault_ == Fault::kStateBeforeTallies) update_state(feedback);
  tallies_.add(move.action, context, reward);
  recent_.add(move.action, reward);
  linear_.add(move.action, features, reward);
  if (fault_ != Fault::kStateBeforeTallies) update_state(feedback);
  *sheet_.stored(kCompleted) = ++learned_;
}

void PolicyRun::update_state(const Feedback& feedback) {
  if (next_state_.empty() || (fault_ == Fault::kStateOnlyInLastPhase && !in_last_phase())) return;
  const Move& move = feedback.move;
  *sheet_.stored(kRound) = static_cast<double>(move.round);
  *sheet_.stored(kReward) = feedback.reward;
  for (Action a = 0; a < actions_; ++a) sheet_.stored(kPlayed)[a] = a == move.action ? 1 : 0;
  for (Context z = 0; z < contexts_; ++z) sheet_.stored(kSeen)[z] = z == feedback.context ? 1 : 0;
  std::ranges::copy(move.chances, sheet_.stored(kMoveChance));
  linear_.read_at(move.rows);
  sheet_.forget();
  for (std::size_t i = 0; i < next_state_.size(); ++i) {
    sheet_.read_per(circuit_.state[i].per, circuit_.state[i].update, next_state_[i]);
    if (fault_ == Fault::kStateInSequence) store_state(i, feedback);
  }
  if (fault_ == Fault::kLateState) next_state_.swap(delayed_state_);
  for (std::size_t i = 0; i < next_state_.size(); ++i) store_state(i, feedback);
}

void PolicyRun::store_state(std::size_t index, const Feedback& feedback) {
  const StateWires& wires = circuit_.state[index];
  const bool stores_all = fault_ != Fault::kStateOfPlayedOnly || wires.per == Scope::kRun;
  const std::size_t came_up = wires.per == Scope::kAction ? feedback.move.action : feedback.context;
  double* stored = sheet_.stored(wires.stored);
  for (std::size_t i = 0; i < next_state_[index].size(); ++i) {
    if (stores_all || i == came_up) stored[i] = next_state_[index][i];
  }
  sheet_.forget();
}

}  // namespace banditcheck::generated

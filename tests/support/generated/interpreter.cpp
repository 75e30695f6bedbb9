#include "support/generated/interpreter.hpp"

#include <algorithm>
#include <cmath>

namespace banditcheck::generated {

Program make_program(const Definition& definition, const Style& style, Count batch) {
  return {std::make_shared<Circuit>(build_circuit(rearranged(definition, style.arithmetic))), style,
          batch};
}

void Interpreter::start(const RunSetup& setup) {
  dice_ = Dice(setup.seed);
  run_ = std::make_unique<PolicyRun>(*program_.circuit, program_.style, program_.fault, setup,
                                     program_.batch, dice_);
  law_.chances.assign(setup.actions, 0);
  stale_phase_ = nullptr;
}

Action Interpreter::choose() {
  if (!settle_phase() || !find_law()) {
    if (!program_.plays_on) throw AgentFailure("a generated formula has no value");
    std::ranges::fill(law_.chances, 0);
    law_.chances[0] = 1;
  }
  make_move(draw_move());
  return move_;
}

void Interpreter::make_move(Action action) {
  move_ = action;
  run_->note_move(action, law_.chances);
}

void Interpreter::observe(Action action, Context context, double reward) {
  learn({run_->moves(), action, context, reward});
}

StatedChances Interpreter::stated_chances() {
  if (draws() || program_.style.statement == Statement::kNothing) return {};
  if (program_.style.statement == Statement::kChanceOfMove) return {.of_move = law_.chances[move_]};
  return {.of_each = law_.chances};
}

bool Interpreter::find_law() {
  const PhaseWires& phase = run_->phase();
  if (draws()) run_->redraw(dice_);
  law_.explore = phase.explore ? run_->sheet().value(*phase.explore)[0] : 0;
  const bool has_value = find_scores() && law_.explore >= 0 && law_.explore <= 1 &&
                         (phase.rule != Rule::kWeights || share_by_weight());
  if (!has_value) {
    std::ranges::fill(law_.chances, std::nan(""));
    return false;
  }
  if (phase.rule != Rule::kWeights) share_among_best();
  if (phase.explore) mix_in_exploration();
  return true;
}

bool Interpreter::find_scores() {
  const PhaseWires& phase = run_->phase();
  std::vector<double>& scores = law_.scores;
  run_->sheet().read_by_action(phase.score, scores);
  if (std::ranges::any_of(scores, [](double x) { return std::isnan(x); })) return false;
  if (program_.fault == Fault::kStaleScores && phase.rule != Rule::kPlay) keep_stale_scores();
  if (program_.fault == Fault::kActionsPast32Ignored && scores.size() > 32) {
    const bool lowest_is_zero = phase.rule != Rule::kMaximise && !phase.exponential;
    std::fill(scores.begin() + 32, scores.end(), lowest_is_zero ? 0 : -HUGE_VAL);
  }
  if (phase.rule == Rule::kMaximise) spoil_search_for_best();
  if (phase.rule != Rule::kPlay) return true;

  const double* plays = run_->sheet().stored(kActionPlays);
  for (Action a = 0; a < scores.size(); ++a) {
    const double rank = program_.style.least_played_first ? -plays[a] : 0;
    scores[a] = scores[a] != 0 ? rank : -HUGE_VAL;
  }
  return std::ranges::max(scores) > -HUGE_VAL;
}

void Interpreter::keep_stale_scores() {
  if (std::exchange(stale_phase_, &run_->phase()) != &run_->phase()) {
    stale_scores_ = law_.scores;
    return;
  }
  stale_scores_[move_] = law_.scores[move_];
  law_.scores = stale_scores_;
}

void Interpreter::spoil_search_for_best() {
  std::vector<double>& scores = law_.scores;
  if (program_.fault == Fault::kBestStartsFromZero && std::ranges::max(scores) <= 0) scores[0] = 1;
  if (program_.fault == Fault::kRankOffByOne) *std::ranges::max_element(scores) = -HUGE_VAL;
  if (program_.fault != Fault::kLoopOverFeatures) return;
  const auto features = static_cast<std::size_t>(*run_->sheet().stored(kFeatureCount));
  for (Action a = features; a < scores.size(); ++a) scores[a] = -HUGE_VAL;
}

bool Interpreter::share_by_weight() {
  const bool exponential = run_->phase().exponential;
  const double largest = std::ranges::max(law_.scores);
  double sum = 0;
  for (Action a = 0; a < law_.scores.size(); ++a) {
    law_.chances[a] = exponential ? std::exp(law_.scores[a] - largest) : law_.scores[a];
    if (law_.chances[a] < 0) return false;
    sum += law_.chances[a];
  }
  for (double& chance : law_.chances) chance /= sum;
  return sum > 0 && std::isfinite(sum);
}

void Interpreter::share_among_best() {
  const Ties ties = program_.style.ties;
  const std::vector<double>& scores = law_.scores;
  Action best = 0;
  for (Action a = 1; a < scores.size(); ++a) {
    if (scores[a] > scores[best] || (ties == Ties::kLast && scores[a] == scores[best])) best = a;
  }
  if (ties != Ties::kRandom) {
    std::ranges::fill(law_.chances, 0);
    law_.chances[best] = 1;
    return;
  }
  const double share = 1 / static_cast<double>(std::ranges::count(scores, scores[best]));
  for (Action a = 0; a < scores.size(); ++a)
    law_.chances[a] = scores[a] == scores[best] ? share : 0;
}

void Interpreter::mix_in_exploration() {
  std::size_t explored = law_.chances.size();
  if (program_.fault == Fault::kLastActionUnexplored && explored > 1) --explored;
  for (Action a = 0; a < law_.chances.size(); ++a) {
    law_.chances[a] *= 1 - law_.explore;
    if (a < explored) law_.chances[a] += law_.explore / static_cast<double>(explored);
  }
}

}  // namespace banditcheck::generated

#include <banditcheck/checks/conformance/chance/law_finder.hpp>
#include <cmath>
#include <numeric>

namespace banditcheck {
namespace {

/// A mutant's chance may be anything, and code would take it so.
double as_chance(double value) { return value > 0 ? std::min(1.0, value) : 0; }

void add_exploration(ChanceRun& policy, double explore, MoveLaw& law) {
  const std::size_t actions = law.sure.size();
  std::optional<Action> left_out;
  if (policy.slip == DrawingSlip::last_action_left_out && actions > 1) left_out = actions - 1;
  if (policy.slip == DrawingSlip::leader_left_out && actions > 1)
    left_out = static_cast<Action>(std::ranges::max_element(policy.run.values()) -
                                   policy.run.values().begin());
  const double share = explore / static_cast<double>(left_out ? actions - 1 : actions);
  for (Action action = 0; action < actions; ++action)
    law.sure[action] += action == left_out ? 0 : share;
}

void add_weights(std::span<const double> weights, double chance, MoveLaw& law) {
  double total = 0;
  for (const double weight : weights) total += weight > 0 ? weight : 0;
  // Code whose weights give no law falls through to its last action.
  if (total == 0 || !std::isfinite(total)) {
    law.sure.back() += chance;
    return;
  }
  for (Action action = 0; action < weights.size(); ++action)
    law.sure[action] += weights[action] > 0 ? chance * (weights[action] / total) : 0;
}

void misdraw(DrawingSlip slip, ByAction& chances) {
  if (slip == DrawingSlip::rounded_chances) {
    for (double& chance : chances) chance = std::round(100 * chance);
    if (std::ranges::max(chances) == 0) chances.back() = 1;
    const double total = std::reduce(chances.begin(), chances.end());
    for (double& chance : chances) chance /= total;
  } else if (slip == DrawingSlip::fresh_uniform_at_each_step) {
    double cumulative = 0;
    double gets_here = 1;
    for (double& chance : chances) {
      cumulative = std::min(1.0, cumulative + chance);
      chance = gets_here * cumulative;
      gets_here -= chance;
    }
  }
}

}  // namespace

LawFinder::LawFinder(const Leniency& leniency, Random random)
    : tolerance_(leniency.tolerance.to_double()),
      ties_first_(leniency.ties_first),
      fresh_(random) {}

void LawFinder::find_legal_moves(FloatRun& run, bool is_definition) {
  const std::span<const double> values = run.values();
  const Action own = run.choice();
  const bool is_play = run.phase().rule == Rule::play;
  const double bar = values[own] - (is_definition ? tolerance_ : 0);
  legal_.clear();
  for (Action action = 0; action < values.size(); ++action) {
    const double value = values[action];
    // Doubles cannot tell which of two values that only nearly tie is first.
    const bool is_later_twin = is_definition && ties_first_ && (is_play || value == values[own]);
    const bool is_legal = is_play ? value < 0 || value > 0 : value >= bar;
    if (action == own || (is_legal && !is_later_twin)) legal_.push_back(action);
  }
}

template <class Stream>
void LawFinder::find(ChanceRun& policy, bool is_definition, std::size_t draws, const Stream& stream,
                     MoveLaw& law) {
  FloatRun& run = policy.run;
  const double explore = as_chance(run.explore());
  law.reset(run.setup().actions, 0, run.has_draws() ? draws : 0);
  if (run.phase().rule == Rule::weights) {
    add_weights(run.values(), 1 - explore, law);
  } else if (!run.has_draws()) {
    find_legal_moves(run, is_definition);
    law.add(1 - explore, legal_);
  }
  for (std::size_t i = 0; i < law.draws; ++i) {
    run.draw(stream(i));
    find_legal_moves(run, is_definition);
    law.add((1 - explore) / static_cast<double>(draws), legal_);
  }
  if (explore > 0) add_exploration(policy, explore, law);
  if (run.phase().rule == Rule::weights) misdraw(policy.slip, law.sure);
}

void LawFinder::forecast(ChanceRun& definition, std::size_t draws) {
  draws_ = draws;
  if (definition.run.has_draws() || !after_.empty()) {
    while (after_.size() < draws) after_.emplace_back(fresh_.bits());
    before_.assign(after_.begin(), after_.begin() + static_cast<std::ptrdiff_t>(draws));
  }
  find(
      definition, true, draws, [this](std::size_t i) -> Random& { return after_[i]; },
      definition.forecast);
}

void LawFinder::forecast_rival(ChanceRun& rival) {
  std::optional<Random> copy;
  const auto stream = [&](std::size_t i) -> Random& {
    return i < before_.size() ? copy.emplace(before_[i]) : fresh_;
  };
  find(rival, false, draws_, stream, rival.forecast);
}

void LawFinder::draw_reference(ChanceRun& policy, bool is_definition) {
  // A bet priced by m draws keeps about m/(m + 1) of its power.
  constexpr std::size_t draws = 12;
  if (policy.run.has_draws())
    find(
        policy, is_definition, draws, [this](std::size_t /*i*/) -> Random& { return fresh_; },
        policy.drawn_apart);
}

}  // namespace banditcheck

#include <algorithm>
#include <banditcheck/checks/simulation/formulas/simulated_facts.hpp>
#include <bit>
#include <limits>

namespace banditcheck {

SimulatedFacts::SimulatedFacts(const OutcomeTable& table, Reads reads)
    : RunFacts(table.environment().actions(), table.environment().contexts(), reads,
               RewardRange::of(table.environment())),
      table_(&table),
      has_noise_(table.has_noise()),
      has_coarse_units_(!has_noise_ && table.units_per_one() <= 100),
      has_contexts_(reads.contexts()),
      has_variances_(reads.variances()),
      has_means_(has_variances_ || reads.any_of({Input::mean, Input::context_mean})),
      units_per_one_(static_cast<double>(table.units_per_one())),
      unit_(1 / units_per_one_),
      most_counted_(std::numeric_limits<Count>::max()),
      action_sums_(actions.size()),
      context_sums_(contexts.size()),
      seen_(table.size()),
      noise_sums_(has_noise_ ? table.size() : 0) {
  if (has_variances_)
    most_counted_ =
        static_cast<Count>(static_cast<std::uint64_t>(most_counted_) / table.units_spanned());
  if (!table.units_are_exact()) most_counted_ = 0;
  if (!has_noise_)
    most_narrow_ = std::min(most_counted_,
                            static_cast<Count>((std::uint64_t{1} << 31) / table.units_per_one()));
}

SimulatedFacts::SimulatedFacts(const OutcomeTable& table, const Setting& setting)
    : SimulatedFacts(table, setting.policy->reads) {
  has_further_tallies_ = setting.policy->window || setting.policy->ridge;
  regressions = setting.fresh_regressions();
  window_ = Window<Pull>(setting.window);
  if (setting.policy->window) recent_.emplace_back(table, Reads{Input::mean});
}

void SimulatedFacts::note_move(Action action) {
  ++rounds;
  if (!pending.empty()) ++pending[action];
}

void SimulatedFacts::learn(const Pull& pull) {
  record(pull);
  --rounds;
  ++learned;
  if (!pending.empty()) --pending[pull.action];
}

/// Of facts that keep only the actions' counts and totals.
void SimulatedFacts::forget(const Pull& pull) {
  Sums& sums = action_sums_[pull.action];
  --seen_[pull.outcome];
  --sums.count;
  sums.total -= has_noise_ ? static_cast<Wide>(table_->centre_of(pull.outcome) + pull.noise)
                           : (*table_)[pull.outcome].units;
  if (has_noise_) noise_sums_[pull.outcome].total -= static_cast<Wide>(pull.noise);
  if (sums.count == 0) {
    actions[pull.action] = {};
  } else if (!round(sums, actions[pull.action])) {
    actions[pull.action] = RoundedTally::of(exact_action(pull.action), false);
  }
}

void SimulatedFacts::record_further(const Pull& pull) {
  for (SimulatedFacts& lately : recent_) {
    lately.record(pull);
    if (const auto oldest = window_.add(pull)) {
      lately.forget(*oldest);
      recent[oldest->action] = lately.actions[oldest->action];
    }
    recent[pull.action] = lately.actions[pull.action];
  }
  if (!regressions.features()) return;
  // That costs about as much as one outcome of each action does.
  since_refit_ = (since_refit_ + 1) % (64 + 4 * actions.size());
  if (since_refit_ == 1) return regressions.refit(actions);
  regressions.add(pull.action, pull.reward);
}

Integer SimulatedFacts::in_full(Wide whole) {
  return Integer(static_cast<std::int64_t>(whole >> 64)) * power(2, 64) +
         static_cast<std::uint64_t>(whole);
}

void SimulatedFacts::add_exactly(ExactTally& tally, OutcomeId id) const {
  if (seen_[id] == 0) return;
  tally.count += seen_[id];
  if (has_noise_) {
    const Rational scale = table_->units_per_one();
    const Rational centre = table_->centre_of(id) / scale;
    const Rational noise = in_full(noise_sums_[id].total) / scale;
    tally.total += seen_[id] * centre + noise;
    if (has_variances_)
      tally.squares += (seen_[id] * centre + 2 * noise) * centre +
                       in_full(noise_sums_[id].squares) / (scale * scale);
    return;
  }
  const Rational& reward = *(*table_)[id].reward;
  tally.total += seen_[id] * reward;
  if (has_variances_) tally.squares += seen_[id] * reward * reward;
}

ExactTally SimulatedFacts::exact_action(Action action) const {
  ExactTally tally;
  for (OutcomeId id = table_->first_of(action); id < table_->first_of(action + 1); ++id)
    add_exactly(tally, id);
  return tally;
}

ExactTally SimulatedFacts::exact_context(Context context) const {
  ExactTally tally;
  for (OutcomeId id = 0; id < seen_.size(); ++id) {
    if ((*table_)[id].context == context) add_exactly(tally, id);
  }
  return tally;
}

Residue SimulatedFacts::residue_of(Input input, Action action, Context context) const {
  const Reads reads{input};
  const Sums& sums = reads.context_tallies() ? context_sums_[context] : action_sums_[action];
  if (sums.count == 0) return Residue::of_whole(0);
  if (sums.count > most_counted_) return {};
  const auto whole = [](Wide number) { return Residue::of_whole(static_cast<SignedWide>(number)); };
  const Residue unit = whole(table_->units_per_one());
  if (reads.any_of({Input::total, Input::context_total})) return whole(sums.total) / unit;
  const auto count = static_cast<std::uint64_t>(sums.count);
  const Residue scale = whole(count) * unit;
  if (!reads.variances()) return whole(sums.total) / scale;
  return whole(sums.squares * count - sums.total * sums.total) / (scale * scale);
}

bool SimulatedFacts::has_exact_totals(Count pulls) const {
  return table_->rewards_are_in_unit_range() && pulls <= most_counted_ &&
         std::has_single_bit(table_->units_per_one()) &&
         static_cast<double>(pulls) * units_per_one_ < 0x1p53;
}

}  // namespace banditcheck

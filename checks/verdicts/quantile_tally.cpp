#include <fmt/format.h>
#include <algorithm>
#include <banditcheck/checks/statistics/chances.hpp>
#include <banditcheck/checks/text/numbers.hpp>
#include <banditcheck/checks/verdicts/quantile_tally.hpp>
#include <banditcheck/checks/verdicts/sequential.hpp>

namespace banditcheck {

namespace {

/// Half of alpha is for the verdict, and half for the interval of the quantile.
Interval chance_of_keeping(Count keepers, Count breakers, Count runs, double alpha) {
  return {chance_interval({keepers, runs}, alpha / 2).low,
          1 - chance_interval({breakers, runs}, alpha / 2).low};
}

}  // namespace

double level_of(Side side, const Rational& quantile) {
  return (side == Side::at_most ? quantile : 1 - quantile).to_double();
}

QuantileTally::QuantileTally(const Environment& environment, Side side, double bound,
                             Rational quantile)
    : gaps_(environment.gaps()),
      largest_gap_(environment.trivial_bound(1)),
      side_(side),
      bound_(bound),
      bound_as_typed_(parse_rational(fmt::format("{}", bound))),
      quantile_(std::move(quantile)) {}

Verdict QuantileTally::keeps_to_bound(const Rational& regret) const {
  // Many runs may land exactly on a round bound.
  if (regret == bound_as_typed_) return Verdict::supported;
  return compare(Interval{regret.to_double(), regret.to_double()}, side_, bound_);
}

void QuantileTally::add(const Run& run) {
  Rational least = 0;
  for (Action action = 0; action < gaps_.size(); ++action) {
    if (run.pulls[action] > 0) least += gaps_[action] * run.pulls[action];
  }
  // A run that was cut short counts only where its unplayed rounds could not matter.
  const Verdict at_least = keeps_to_bound(least);
  if (at_least != keeps_to_bound(least + largest_gap_ * run.unplayed)) return;
  ++settled_;
  sure_keepers_ += at_least == Verdict::supported ? 1 : 0;
  sure_breakers_ += at_least == Verdict::refuted ? 1 : 0;
}

void QuantileTally::decide(const Sample& regret, double alpha, Finding& finding) {
  if (regret.size == 0) return;
  chance_ = narrowed(chance_, chance_of_keeping(sure_keepers_, sure_breakers_, regret.size, alpha));
  finding.verdict = compare(chance_, Side::at_least, quantile_.to_double());

  const double level = level_of(side_, quantile_);
  Interval interval = regret.quantile_interval(level, alpha / 2);
  // The verdict says which side of the bound it is on, even where the bins are too coarse to.
  if (finding.verdict != Verdict::inconclusive) {
    const bool is_below = (finding.verdict == Verdict::supported) == (side_ == Side::at_most);
    interval = narrowed(is_below ? Interval{0, bound_} : Interval{bound_, regret.range}, interval);
  }
  finding.interval = interval;
  finding.quantile = {quantile_.to_double(), chance_, regret.quantile(level).high};
}

Verdict QuantileTally::foreseen_verdict(Count runs, double alpha) const {
  if (settled_ == 0) return Verdict::inconclusive;
  const auto scaled = [&](Count count) -> Count {
    return std::llround(Frequency{count, settled_}.share() * static_cast<double>(runs));
  };
  return compare(chance_of_keeping(scaled(sure_keepers_), scaled(sure_breakers_), runs, alpha),
                 Side::at_least, quantile_.to_double());
}

}  // namespace banditcheck

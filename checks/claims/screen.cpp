#include <banditcheck/checks/claims/biting_horizon.hpp>
#include <banditcheck/checks/claims/screen.hpp>
#include <banditcheck/checks/verdicts/quantile_tally.hpp>

namespace banditcheck {

bool Screen::applies_to(const Environment& environment) const {
  return bites(statement_, {environment, "", horizon_});
}

std::optional<double> Screen::ratio(const Environment& environment, int look) {
  if (!applies_to(environment)) return {};
  std::optional<Experiment> experiment;
  try {
    experiment.emplace(contender_, environment, horizon_, effort_);
  } catch (const std::invalid_argument&) {
    return {};
  }
  const Count runs = usual_runs() << look;
  Count unplayed = 0;
  experiment->run({runs - usual_runs(), 2 * runs - usual_runs()},
                  [&unplayed](const Run& run) { unplayed += run.unplayed; });
  experiment->dismiss_agents();
  // Only a built-in policy plays a round without going through all of the actions.
  const auto actions = static_cast<Count>(environment.actions());
  work_ += experiment->steps() *
               (std::holds_alternative<PolicySpec>(contender_.player) ? 1 : 1 + actions / 32) +
           50 * actions * static_cast<Count>(environment.contexts());

  const Sample& sample = experiment->summary().regret;
  was_cut_short_ = unplayed > 0 || sample.size == 0;
  if (sample.size == 0) return {};
  const double unknown =
      environment.trivial_bound(unplayed).to_double() / static_cast<double>(sample.size);
  const Interval regret = statement_.quantile
                              ? sample.quantile(level_of(statement_.side, *statement_.quantile))
                              : Interval{sample.mean() - unknown, sample.mean()};
  const double bound = statement_.bound(Sizes({environment, "", horizon_}));
  // Against a bound or a regret of 0 no ratio means much, and any excess is plain.
  constexpr double plainly_past = 2;
  if (statement_.side == Side::at_least)
    return regret.high > 1e-300 ? bound / regret.high : plainly_past;
  if (bound > 0) return regret.low / bound;
  return regret.low > bound ? plainly_past : 0;
}

}  // namespace banditcheck

#include <banditcheck/checks/claims/biting_horizon.hpp>
#include <banditcheck/checks/claims/forewarning.hpp>
#include <banditcheck/checks/experiments/cut_runs.hpp>
#include <banditcheck/checks/text/text.hpp>
#include <banditcheck/checks/verdicts/forecast.hpp>

#include <fmt/format.h>

namespace banditcheck {

std::optional<std::string> forewarning(const RegretStatement& statement, const Contender& contender,
                                       const Situation& situation, const Effort& effort) {
  const Count horizon = situation.horizon;
  if (!bites(statement, situation)) return {};
  if (no_run_can_finish(contender, horizon, effort))
    return why_no_run_can_finish(horizon, effort) + ". " +
           cure_for_cut_runs(contender, horizon, effort);

  const double range = situation.environment.trivial_bound(horizon).to_double();
  const auto runs =
      fewest_runs_to_support(statement, statement.bound(Sizes(situation)), range, effort.alpha);
  if (!runs)
    return fmt::format(
        "no number of runs can support this claim where one run's regret may be anything from 0 to "
        "{}. They may still refute it.",
        readable(range));

  constexpr Count many_runs = 10'000;
  const double least_steps = contender.can_leap() ? 1 : static_cast<double>(horizon);
  const Count allowed = runs_within_budget(least_steps, effort);
  if (*runs <= std::min(allowed, many_runs)) return {};
  std::string text =
      fmt::format("supporting this claim takes about {} runs or more", with_commas(*runs));
  if (*runs > allowed)
    text += fmt::format(", and the budget allows at most {}, which can only refute it",
                        with_commas(allowed));
  if (statement.quantile || statement.side == Side::at_least) return text + ".";
  return text +
         fmt::format(
             ". They must rule out a rare run with a regret of {}. A shorter --horizon needs "
             "fewer, and so does a claim about most runs, as with --quantile 0.99.",
             readable(range));
}

}  // namespace banditcheck

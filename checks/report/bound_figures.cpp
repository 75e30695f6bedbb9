#include <banditcheck/checks/policies/policy_names.hpp>
#include <banditcheck/checks/report/figures.hpp>
#include <banditcheck/checks/verification/verify.hpp>
#include <banditcheck/theorems/catalogue.hpp>

#include <fmt/format.h>

#include <algorithm>

namespace banditcheck {
namespace {

Figure regret_against_bound(Surveyor& surveyor, const std::string& id,
                            const std::string& environment) {
  constexpr Count most_runs = 12;
  const Claim claim = select_claims({id}).front();
  const auto& [statement, on] = std::get<RegretTrial>(claim.trial);
  const std::string control = std::get<RegretTrial>(claim.control).on.policy;
  std::vector<Point> trivial;
  Series bound{"the bound", Series::Style::dashed, 6};
  std::array curves{Series{on.policy, Series::Style::measured, 0},
                    Series{control, Series::Style::measured, 1}};
  for (int exponent = 2; exponent <= 15; ++exponent) {
    const Count horizon = ten_to_the(exponent);
    const LabelledEnvironment built = named_environment(environment, horizon);
    const Situation situation{built.environment, built.family, horizon};
    const auto x = static_cast<double>(horizon);
    trivial.push_back({x, built.environment.trivial_bound(horizon).to_double()});
    if (std::ranges::all_of(statement.hypotheses,
                            [&](const Hypothesis& h) { return h.holds(situation); })) {
      bound.points.push_back({x, statement.bound(Sizes(situation))});
    }
    for (Series& curve : curves) {
      if (const auto point =
              surveyor.measure(parse_contender(curve.name), environment, horizon, most_runs)) {
        curve.points.push_back(*point);
      }
    }
  }
  const std::vector<TheoremInWords> meanings = theorems_in_words();
  return {"theorem-" + claim.theorem,
          fmt::format("Theorem {} on {}", claim.theorem, environment),
          fmt::format("{}. The dashed line is {} for {}, drawn where its hypotheses hold; {} is "
                      "shown for contrast. "
                      "No policy's regret reaches the shaded region, so a bound there says "
                      "nothing. Means of {} runs, with bands of two standard errors.",
                      std::ranges::find(meanings, claim.theorem, &TheoremInWords::theorem)->meaning,
                      statement.text, on.policy, control, std::min(most_runs, surveyor.runs)),
          {"horizon T", true},
          {"regret", true},
          {region_above("vacuous", trivial), bound, curves[0], curves[1]}};
}

}  // namespace

std::vector<Figure> bound_figures(Surveyor& surveyor) {
  // A fixed gap lets runs leap; the stock cases' gaps shrink as T grows.
  const std::string benign = "needle:actions=8,gap=1/2";
  return {regret_against_bound(surveyor, "4.7a-bound", "simpson"),
          regret_against_bound(surveyor, "4.1-bound", "simpson"),
          regret_against_bound(surveyor, "4.3-bound", benign),
          regret_against_bound(surveyor, "4.5-short", "simpson"),
          regret_against_bound(surveyor, "4.7b-bound", benign),
          regret_against_bound(surveyor, "4.8-bound", "simpson")};
}

}  // namespace banditcheck

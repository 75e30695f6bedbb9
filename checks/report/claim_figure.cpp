#include <banditcheck/checks/report/claim_figure.hpp>

#include <map>

namespace banditcheck {

Figure claim_figure(const std::vector<CheckedClaim>& claims) {
  Figure figure{
      "claim", claims.front().finding.statement, "", {"horizon T", true}, {"regret", true}};
  // By policy and environment, and then by horizon.
  std::map<std::string, std::map<Count, const Finding*>> cases;
  for (const CheckedClaim& claim : claims) {
    if (const auto& on = claim.finding.on)
      cases[on->policy + " on " + on->environment][on->horizon] = &claim.finding;
  }
  std::size_t look = 0;
  for (const auto& [name, by_horizon] : cases) {
    Series regret{name, Series::Style::measured, look};
    Series bound{"the bound", Series::Style::dashed, look};
    Series vacuous{"the bound, where vacuous", Series::Style::hollow_marks, look};
    for (const auto& [horizon, finding] : by_horizon) {
      const auto x = static_cast<double>(horizon);
      if (const auto mean = finding->mean; mean && !finding->is_cut_short)
        regret.points.push_back({x, *mean, finding->interval});
      const auto value = finding->bound;
      if (value) bound.points.push_back({x, *value});
      if (value && finding->verdict == Verdict::vacuous) vacuous.points.push_back({x, *value});
    }
    if (bound.points.size() == 1) bound.style = Series::Style::hollow_marks;
    figure.series.insert(figure.series.end(), {regret, bound});
    if (!vacuous.points.empty()) figure.series.push_back(vacuous);
    ++look;
  }
  return figure;
}

}  // namespace banditcheck

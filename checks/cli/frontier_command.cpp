#include <banditcheck/checks/cli/budget_options.hpp>
#include <banditcheck/checks/exact/frontier.hpp>
#include <banditcheck/checks/text/errors.hpp>
#include <banditcheck/checks/text/numbers.hpp>

namespace banditcheck {
namespace {

std::string decimal(const Rational& value) { return fmt::format("{:.6f}", value.to_double()); }

Answer run_frontier(const Arguments& arguments) {
  const Count horizon = read_required_horizon(arguments);
  const NeedlePair pair{3, arguments.rational("--gap").value_or(Rational(1, 8)), 0};
  if (pair.gap <= 0 || pair.gap > Rational(1, 8))
    refuse("--gap: it must be above 0 and at most 1/8");
  Row weights;
  for (const std::string& text : arguments.all("--weight")) {
    weights.push_back(at_place("--weight", [&] { return parse_probability(text); }));
  }
  return within_budget(arguments, "points", [&](StateBudget& budget) {
    std::vector<RegretPair> points;
    if (weights.empty()) points = trade_off_curve(pair, horizon, budget);
    for (const Rational& weight : weights)
      points.push_back(best_response(pair, horizon, weight, budget));
    std::vector<Strings> rows{{"R(ν)", "R(ν^a)"}};
    if (!weights.empty()) rows[0].insert(rows[0].end(), {"w", "least w·R(ν) + (1 − w)·R(ν^a)"});
    Json::Array entries;
    for (std::size_t i = 0; i < points.size(); ++i) {
      rows.push_back({decimal(points[i].benign), decimal(points[i].decoyed)});
      Json::Object entry{{"without_decoy", points[i].benign.to_string()},
                         {"with_decoy", points[i].decoyed.to_string()}};
      if (!weights.empty()) {
        const Rational least = points[i].weighted(weights[i]);
        rows.back().insert(rows.back().end(), {weights[i].to_string(), decimal(least)});
        entry.insert(entry.end(),
                     {{"weight", weights[i].to_string()}, {"least", least.to_string()}});
      }
      entries.emplace_back(std::move(entry));
    }
    return Answer{Standing::holds, columns(rows), {{"points", entries}}};
  });
}

}  // namespace

Command frontier_command() {
  return {
      "frontier",
      "Compute the best regrets that any policy can have on needle, with and without a decoy",
      "frontier --horizon 30 --weight 1/2",
      {{horizon_option(Option::Times::once),
        {"--gap", "X", "The needle's gap (default 1/8)"},
        {"--weight", "W", "The weight on the benign regret (default: every corner of the curve)",
         Option::Times::any}},
       budget_options()},
      run_frontier};
}

}  // namespace banditcheck

#include <banditcheck/checks/exact/frontier.hpp>
#include <banditcheck/checks/policies/policy_names.hpp>
#include <banditcheck/checks/report/figures.hpp>
#include <banditcheck/checks/text/text.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <numbers>

namespace banditcheck {
namespace {

/// For each policy: its largest regret over needles without a decoy, and over those with one.
void add_policies(Figure& figure, Surveyor& surveyor, const Strings& needles, Count horizon,
                  Count most_runs) {
  std::size_t look = 0;
  for (const char* name : {"ucb", "c-ucb", "hac-ucb", "hac-ucb-star", "corral", "uniform"}) {
    Point place{0, 0};
    bool is_whole = true;
    for (const std::string& needle : needles) {
      // Ties go to action 0, so action 1 is the one that a pooling policy neglects.
      const auto benign = surveyor.measure(parse_contender(name), needle, horizon, most_runs);
      const auto decoyed =
          surveyor.measure(parse_contender(name), needle + ",decoy=1", horizon, most_runs);
      is_whole = is_whole && benign && decoyed;
      if (benign && decoyed) place = {std::max(place.x, benign->y), std::max(place.y, decoyed->y)};
    }
    place.y = figure.y.is_logarithmic ? std::max(place.x, place.y) : place.y;
    if (is_whole) figure.series.push_back({name, Series::Style::marks, look, {place}});
    ++look;
  }
}

Figure finite_form(Surveyor& surveyor) {
  constexpr Count horizon = 100'000;
  constexpr int actions = 16;
  // Worst-case regret W ≤ T/128 forces benign regret of at least this product over W.
  constexpr double product = 3 * std::numbers::ln2 / 512 * (actions - 1) * horizon;
  constexpr double largest = horizon / 128.0;
  const double balanced = std::sqrt(product);
  const std::vector<Point> edge{
      {1, largest}, {product / largest, largest}, {balanced, balanced}, {horizon, horizon}};
  std::vector<Point> region = edge;
  region.insert(region.end(), {{1e6, 1e6}, {1e6, 0.01}, {0.01, 0.01}, {0.01, largest}});
  Figure figure{"frontier",
                "No policy is best in both worlds (K = 16, T = 100,000)",
                "Lower regret on benign environments is paid for in the worst case. "
                "The shaded region is excluded by the finite form of Theorem 6.2, and because the "
                "worst case is no "
                "better than the benign one. Each mark is a policy's largest mean regret over "
                "needles with gaps "
                "from 1/8 to 1/128, so its true place is at or beyond the mark.",
                {"regret on benign environments", true},
                {"worst-case regret", true},
                {{"no policy can be here", Series::Style::region, 0, region},
                 {"its edge", Series::Style::dashed, 6, edge, false}}};
  Strings needles;
  for (int inverse = 8; inverse <= 128; inverse *= 2)
    needles.push_back(fmt::format("needle:actions={},gap=1/{}", actions, inverse));
  add_policies(figure, surveyor, needles, horizon, 30);
  return figure;
}

Figure exact_curve(Surveyor& surveyor) {
  constexpr Count horizon = 12;
  Figure figure{
      "frontier-exact",
      "The exact trade-off on needle (K = 3, gap 1/8, T = 12)",
      "Whatever a policy saves without the decoy, it loses with it: none can be below the curve. "
      "The curve is computed in fractions, over all policies at once. Marks are means of "
      "simulated runs.",
      {"regret without the decoy"},
      {"regret with the decoy"}};
  StateBudget budget;
  std::vector<Point> curve;
  for (const auto& [benign, decoyed] : trade_off_curve({3, Rational(1, 8), 1}, horizon, budget)) {
    curve.push_back({benign.to_double(), decoyed.to_double()});
  }
  figure.series = {{"no policy can be here", Series::Style::region, 0, curve},
                   {"the best possible", Series::Style::dashed, 6, curve}};
  figure.series.front().points.push_back({0, 0});
  add_policies(figure, surveyor, {"needle:actions=3,gap=1/8"}, horizon, surveyor.runs);
  return figure;
}

}  // namespace

std::vector<Figure> frontier_figures(Surveyor& surveyor) {
  return {finite_form(surveyor), exact_curve(surveyor)};
}

}  // namespace banditcheck

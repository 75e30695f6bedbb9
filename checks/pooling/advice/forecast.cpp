#include <algorithm>
#include <banditcheck/checks/pooling/advice/forecast.hpp>
#include <banditcheck/checks/text/numbers.hpp>
#include <cmath>

namespace banditcheck {
namespace {

/// The action that looks best by the marginals of `known`, if each context pays as in `rewards`.
Action pooled_choice(const Belief& known, const std::vector<CellBelief>& rewards) {
  const auto pooled_mean = [&rewards](std::vector<CellBelief> action) {
    for (Context z = 0; z < action.size(); ++z) action[z].mean = rewards[z].mean;
    return merged(action).mean;
  };
  return static_cast<Action>(std::ranges::max_element(known, {}, pooled_mean) - known.begin());
}

/// A policy that pools comes to see each context as the action that it plays does.
bool does_pooling_lose(const Belief& truth, const Belief& known, double harmless_gap) {
  const Action first = pooled_choice(known, whole_contexts(truth));
  const double least = merged(truth[best_action(truth)]).mean - harmless_gap;
  return merged(truth[pooled_choice(known, truth[first])]).mean < least;
}

/// Whether the cells differ so much within their contexts that the test would probably see it.
bool is_plainly_not_benign(const Belief& log) {
  const std::vector<CellBelief> contexts = whole_contexts(log);
  return std::ranges::any_of(log, [&](const std::vector<CellBelief>& action) {
    for (Context z = 0; z < action.size(); ++z) {
      const double excess = action[z].mean - contexts[z].mean;
      constexpr double squared_errors = 25;
      if (action[z].rows * excess * excess >
          squared_errors * contexts[z].variance * (1 - action[z].rows / contexts[z].rows))
        return true;
    }
    return false;
  });
}

/// Imagines a log of `truth`. It settles the question if 9 in 10 of the environments that it allows
/// give one answer.
bool would_settle(const Belief& truth, const std::vector<double>& rows, bool may_be_benign,
                  double harmless_gap, Random& random) {
  const Belief log = with_rows(draw_plausible(with_rows(truth, rows), false, random), rows);
  constexpr int draws = 20;
  const auto losses = [&](bool is_benign) {
    int lost = 0;
    for (int draw = 0; draw < draws; ++draw)
      lost += does_pooling_lose(draw_plausible(log, is_benign, random), log, harmless_gap) ? 1 : 0;
    return lost;
  };
  const int in_others = losses(false);
  const int in_benign = may_be_benign && !is_plainly_not_benign(log) ? losses(true) : in_others;
  return std::max(in_others, in_benign) <= draws / 10 ||
         std::min(in_others, in_benign) >= draws - draws / 10;
}

}  // namespace

std::optional<Count> rows_to_settle(const Belief& known, bool may_be_benign, double harmless_gap,
                                    Random& random) {
  constexpr std::size_t truths = 16;
  std::vector<Belief> plausible;
  plausible.reserve(truths);
  for (std::size_t i = 0; i < truths; ++i)
    plausible.push_back(draw_plausible(known, may_be_benign && i % 2 == 0, random));
  const Count so_far = std::llround(merged(whole_contexts(known)).rows);
  for (Count growth = 1; growth <= most_growth_forecast; growth *= 2) {
    const Count more = with_significant_digits(growth * so_far, 1).floor().get_si();
    std::vector<double> rows;
    rows.reserve(known.size());
    for (const std::vector<CellBelief>& action : known)
      rows.push_back(rows_of(action) +
                     static_cast<double>(more) / static_cast<double>(known.size()));
    const auto settled = std::ranges::count_if(plausible, [&](const Belief& truth) {
      return would_settle(truth, rows, may_be_benign, harmless_gap, random);
    });
    if (4 * static_cast<std::size_t>(settled) >= 3 * truths) return more;
  }
  return {};
}

}  // namespace banditcheck

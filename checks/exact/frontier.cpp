#include <banditcheck/checks/exact/frontier.hpp>

#include <algorithm>

namespace banditcheck {
namespace {

RegretPair operator+(const RegretPair& a, const RegretPair& b) {
  return {a.benign + b.benign, a.decoyed + b.decoyed};
}

}  // namespace

// Only the decoy's rewards differ between the two environments, so its pulls and its wins are all
// that a history tells. `ahead[n][s]` is the regret still to come after such a history, times that
// history's chance, in each environment.
RegretPair best_response(const NeedlePair& pair, Count horizon, const Rational& weight,
                         StateBudget& budget) {
  const Rational win = Rational(1, 2) + 2 * pair.gap;
  const auto cost = [&weight](const RegretPair& regrets) {
    return std::tuple(regrets.weighted(weight), regrets.benign, regrets.decoyed);
  };
  const auto rounds = static_cast<std::size_t>(horizon);
  const double bytes = static_cast<double>(horizon) * static_cast<double>(win.to_string().size());
  std::vector<std::vector<RegretPair>> chances{{{1, 1}}};
  while (chances.size() <= rounds) {
    std::vector<RegretPair> next;
    for (const auto& [benign, decoyed] : chances.back()) {
      budget.spend(2 * bytes);  // Its chances, and its place in `ahead`.
      next.push_back({benign / 2, decoyed * (1 - win)});
    }
    next.push_back({next.back().benign, chances.back().back().decoyed * win});
    chances.push_back(std::move(next));
  }
  std::vector<std::vector<RegretPair>> ahead;
  ahead.reserve(chances.size());
  for (const auto& row : chances) ahead.emplace_back(row.size());
  for (std::size_t played = rounds; played-- > 0;) {
    for (std::size_t n = 0; n <= played; ++n) {
      for (std::size_t s = 0; s <= n; ++s) {
        budget.spend_time(10 +
                          bytes / StateBudget::state_bytes);  // Fractions make these states slow.
        const Rational benign_gap = chances[n][s].benign * pair.gap;
        const Rational decoyed_gap = chances[n][s].decoyed * pair.gap;
        // Any third action tells no more than the last one, and costs more in both environments.
        const RegretPair stay = RegretPair{0, decoyed_gap} + ahead[n][s];
        const RegretPair probe = RegretPair{benign_gap, 0} + ahead[n + 1][s] + ahead[n + 1][s + 1];
        ahead[n][s] = std::ranges::min(stay, probe, {}, cost);
      }
    }
  }
  budget.release();
  return ahead[0][0];
}

std::vector<RegretPair> trade_off_curve(const NeedlePair& pair, Count horizon,
                                        StateBudget& budget) {
  std::vector<RegretPair> corners{best_response(pair, horizon, 1, budget)};
  std::vector<RegretPair> further{best_response(pair, horizon, 0, budget)};
  while (!further.empty()) {
    // At the weight that makes two points equally good, anything better lies between them.
    const Rational rise = further.back().benign - corners.back().benign;
    const Rational fall = corners.back().decoyed - further.back().decoyed;
    const Rational weight = fall / (rise + fall);
    const RegretPair between = best_response(pair, horizon, weight, budget);
    if (between.weighted(weight) < corners.back().weighted(weight)) {
      further.push_back(between);
    } else {
      corners.push_back(further.back());
      further.pop_back();
    }
  }
  return corners;
}

}  // namespace banditcheck

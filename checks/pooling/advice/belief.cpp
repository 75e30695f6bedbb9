#include <algorithm>
#include <banditcheck/checks/pooling/advice/belief.hpp>
#include <cmath>

namespace banditcheck {
namespace {

CellBelief joined(const CellBelief& one, const CellBelief& other) {
  const double rows = one.rows + other.rows;
  if (rows == 0) return {};
  const double share = other.rows / rows;
  const double step = other.mean - one.mean;
  return {
      rows, one.mean + share * step,
      one.variance + share * (other.variance - one.variance) + share * (1 - share) * step * step};
}

/// Half a row at each end of the scale is Jeffreys' prior for rewards of 0 and 1. For others, it
/// allows for a tail that the cell has not shown yet.
CellBelief draw_scores(const CellBelief& seen, Random& random) {
  const CellBelief known = joined(seen, {1, 0.5, 0.25});
  // The variance, as a share of the most that the mean allows.
  const double spread = std::min(1.0, known.variance / (known.mean * (1 - known.mean)));
  const double weight = (known.rows + 1) / spread - 1;
  const double mean = random.beta(weight * known.mean, weight * (1 - known.mean));
  return {0, mean, spread * mean * (1 - mean)};
}

/// A Dirichlet draw, by breaking a stick.
void draw_marginals(const std::vector<CellBelief>& seen, std::vector<CellBelief>& drawn,
                    Random& random) {
  double weight_left = rows_of(seen) + 0.5 * static_cast<double>(seen.size());
  double share_left = 1;
  for (Context z = 0; z + 1 < seen.size(); ++z) {
    const double weight = seen[z].rows + 0.5;
    weight_left = std::max(0.5, weight_left - weight);
    drawn[z].rows = share_left * random.beta(weight, weight_left);
    share_left -= drawn[z].rows;
  }
  drawn.back().rows = share_left;
}

/// Short fractions keep the simulator's sums exact, and so fast.
Rational short_fraction(double number, int bits) {
  return Rational::from_double(std::ldexp(std::round(std::ldexp(number, bits)), -bits));
}

Table marginals_of(const Belief& belief) {
  Table table;
  for (const std::vector<CellBelief>& action : belief) {
    const double all = rows_of(action);
    Row& shares = table.emplace_back();
    double so_far = 0;
    for (const CellBelief& cell : action) {
      const Rational before = short_fraction(so_far / all, 30);
      so_far += cell.rows;
      shares.push_back(short_fraction(so_far / all, 30) - before);
    }
  }
  return table;
}

RewardLaw two_point_law(const CellBelief& cell, Interval rewards) {
  const double high = cell.mean > 0 ? std::min(1.0, cell.mean + cell.variance / cell.mean) : 1;
  const Rational chance = short_fraction(cell.mean / high, 40);
  return RewardLaw({{short_fraction(rewards.low, 60), 1 - chance},
                    {short_fraction(std::lerp(rewards.low, rewards.high, high), 60), chance}});
}

}  // namespace

Belief belief_from(const LogCounts& counts, std::optional<std::size_t> quarter) {
  Belief belief(counts.actions.size(), std::vector<CellBelief>(counts.contexts.size()));
  for (const auto& [key, cell] : counts.cells) {
    const Moments& scores = quarter ? cell.by_quarter[*quarter] : cell.all;
    if (scores.rows == 0) continue;
    const auto rows = static_cast<double>(scores.rows);
    belief[key.first][key.second] = {
        rows, scores.mean(), std::max(0.0, scores.squares / rows - scores.mean() * scores.mean())};
  }
  return belief;
}

Belief draw_plausible(const Belief& belief, bool is_benign, Random& random) {
  Belief drawn = belief;
  const std::vector<CellBelief> contexts = whole_contexts(belief);
  for (Context z = 0; z < contexts.size(); ++z) {
    const CellBelief shared = draw_scores(contexts[z], random);
    for (std::vector<CellBelief>& action : drawn)
      action[z] = is_benign ? shared : draw_scores(action[z], random);
  }
  for (Action a = 0; a < belief.size(); ++a) draw_marginals(belief[a], drawn[a], random);
  return drawn;
}

Belief with_rows(Belief belief, const std::vector<double>& rows) {
  for (Action a = 0; a < belief.size(); ++a) {
    const double factor = rows[a] / rows_of(belief[a]);
    for (CellBelief& cell : belief[a]) cell.rows *= factor;
  }
  return belief;
}

CellBelief merged(const std::vector<CellBelief>& cells) {
  CellBelief all;
  for (const CellBelief& cell : cells) all = joined(all, cell);
  return all;
}

std::vector<CellBelief> whole_contexts(const Belief& belief) {
  std::vector<CellBelief> contexts(belief.front().size());
  for (const std::vector<CellBelief>& action : belief) {
    for (Context z = 0; z < action.size(); ++z) contexts[z] = joined(contexts[z], action[z]);
  }
  return contexts;
}

double rows_of(const std::vector<CellBelief>& action) {
  double rows = 0;
  for (const CellBelief& cell : action) rows += cell.rows;
  return rows;
}

Action best_action(const Belief& belief) {
  const auto mean = [](const std::vector<CellBelief>& action) { return merged(action).mean; };
  return static_cast<Action>(std::ranges::max_element(belief, {}, mean) - belief.begin());
}

Interval played_rewards(const ScoreScale& scale) {
  constexpr double narrowest = 0x1p-30;
  const double low = std::min(scale.reward_at(0), 1 - narrowest);
  return {low, std::max(scale.reward_at(1), low + narrowest)};
}

Environment environment_of(const Belief& truth, const Belief& known, const ScoreScale& scale) {
  RewardTable rewards(truth.size());
  for (Action a = 0; a < truth.size(); ++a) {
    for (const CellBelief& cell : truth[a])
      rewards[a].push_back(two_point_law(cell, played_rewards(scale)));
  }
  return {marginals_of(truth), std::move(rewards), marginals_of(known)};
}

}  // namespace banditcheck

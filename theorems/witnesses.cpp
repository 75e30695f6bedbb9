#include <banditcheck/reference/indices.hpp>
#include <banditcheck/theorems/witnesses.hpp>

#include <algorithm>
#include <stdexcept>

namespace banditcheck {
namespace {

constexpr unsigned long decimals = 18;

Rational half() { return {1, 2}; }
Rational quarter() { return {1, 4}; }

struct Arm {
  Row marginal;
  Row means;
};

std::vector<RewardLaw> bernoulli_laws(const Row& means) {
  std::vector<RewardLaw> laws;
  for (const Rational& mean : means) laws.push_back(RewardLaw::bernoulli(mean));
  return laws;
}

/// Action a is `second` if `is_second(a)`, and otherwise `first`.
template <class IsSecond>
Environment two_kinds(std::size_t actions, const Arm& first, const Arm& second,
                      IsSecond is_second) {
  Table marginals(actions, first.marginal);
  RewardTable rewards(actions, bernoulli_laws(first.means));
  const auto second_laws = bernoulli_laws(second.means);
  for (Action a = 0; a < actions; ++a) {
    if (!is_second(a)) continue;
    marginals[a] = second.marginal;
    rewards[a] = second_laws;
  }
  return {std::move(marginals), std::move(rewards)};
}

Environment last_stands_out(std::size_t actions, const Arm& others, const Arm& last) {
  return two_kinds(actions, others, last, [actions](Action a) { return a == actions - 1; });
}

/// The first half of the contexts share an arm's first column, and the rest its second.
Arm spread(const Arm& arm, std::size_t contexts) {
  Arm result;
  for (Context z = 0; z < contexts; ++z) {
    const std::size_t column = z < contexts / 2 ? 0 : 1;
    result.marginal.push_back(arm.marginal[column] / ((contexts + column) / 2));
    result.means.push_back(arm.means[column]);
  }
  return result;
}

ExactReal minimax_gap(std::size_t actions, Count horizon) {
  return ExactReal::root_of_log(Rational(actions) / horizon, horizon);
}

void require_gap(const Rational& gap, const Rational& largest) {
  if (gap < 0 || gap > largest) {
    throw std::invalid_argument("gap must lie between 0 and " + largest.to_string());
  }
}

}  // namespace

Environment simpson(std::size_t actions, std::size_t contexts) {
  if (contexts == 1) {
    return last_stands_out(actions, {{1}, {Rational(2, 5)}}, {{1}, {Rational(3, 5)}});
  }
  return last_stands_out(actions,
                         spread({{Rational(1, 3), Rational(2, 3)}, {0, Rational(3, 5)}}, contexts),
                         spread({{Rational(2, 3), Rational(1, 3)}, {Rational(2, 5), 1}}, contexts));
}

Environment masked(std::size_t actions, Count horizon) {
  const Rational c = std::min(quarter(), paper_slack(actions, 2, horizon).rounded(decimals));
  return last_stands_out(actions, {{half(), half()}, {quarter(), 3 * quarter()}},
                         {{half() + c / 2, half() - c / 2}, {quarter() + c, 3 * quarter() + c}});
}

Environment misled(const Rational& epsilon, Guess guess) {
  if (epsilon < 0 || epsilon > 2) throw std::invalid_argument("epsilon must lie between 0 and 2");
  const Rational less = half() - epsilon / 4;
  const Rational more = half() + epsilon / 4;
  const Table marginals{Row{0, 1}, Row{less, more}, Row{more, less}};
  return {marginals, RewardTable(3, bernoulli_laws({3 * quarter(), quarter()})),
          guess == Guess::exact ? marginals : Table{marginals[0], marginals[2], marginals[1]}};
}

Rational hardest_gap(std::size_t actions, Count horizon) {
  return std::min(quarter(), minimax_gap(actions, horizon).rounded(decimals));
}

Environment needle(std::size_t actions, const Rational& gap, std::optional<Action> decoy) {
  require_gap(gap, decoy ? quarter() : half());
  if (decoy && *decoy >= actions - 1) {
    throw std::invalid_argument("decoy must be an action before the last");
  }
  const Row means{half() + gap, half()};
  Environment benign = last_stands_out(actions, {{0, 1}, means}, {{1, 0}, means});
  if (!decoy) return benign;
  RewardTable rewards = benign.rewards();
  rewards[*decoy][1] = RewardLaw::bernoulli(half() + 2 * gap);
  return {benign.marginals(), rewards};
}

Environment separate(std::size_t actions, const Rational& gap) {
  require_gap(gap, half());
  Table marginals(actions, Row(actions));
  for (Action a = 0; a < actions; ++a) marginals[a][a] = 1;
  Row means(actions, half());
  means.back() += gap;
  return {std::move(marginals), RewardTable(actions, bernoulli_laws(means))};
}

Environment poster_benign(std::size_t actions, Count horizon) {
  const ExactReal lift = minimax_gap(actions, horizon);
  if ((lift - half()).sign() > 0) throw std::invalid_argument("it needs T ≥ 4·K·ln T");
  const Row means{half() + lift.rounded(decimals), half()};
  const Rational rare(5, 10'000);
  return last_stands_out(actions, {{rare, 1 - rare}, means}, {{1 - rare, rare}, means});
}

Environment poster_confounded(std::size_t actions) {
  if (actions % 2 != 0) throw std::invalid_argument("actions must be even");
  return two_kinds(actions, {{quarter(), 3 * quarter()}, {Rational(1, 12), Rational(11, 12)}},
                   {{Rational(1, 8), Rational(7, 8)}, {Rational(5, 6), Rational(1, 6)}},
                   [actions](Action a) { return a >= actions / 2; });
}

}  // namespace banditcheck

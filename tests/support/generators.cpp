#include "support/generators.hpp"

#include <banditcheck/checks/formats/environment_file.hpp>
#include <banditcheck/checks/policies/policy_names.hpp>

#include <algorithm>
#include <numeric>

namespace banditcheck {

std::ostream& operator<<(std::ostream& out, const Rational& value) {
  return out << value.to_string();
}

std::ostream& operator<<(std::ostream& out, const Environment& environment) {
  return out << environment_file_text({environment});
}

std::ostream& operator<<(std::ostream& out, const PolicySpec& policy) {
  return out << name_of(policy);
}

namespace generate {
namespace {

Row law_on(std::size_t size) {
  std::vector<int> weights(size);
  for (int& weight : weights) weight = *between(0, 3);
  if (std::ranges::max(weights) == 0) weights.front() = 1;
  const int total = std::reduce(weights.begin(), weights.end());
  Row row;
  for (const int weight : weights) row.emplace_back(weight, total);
  return row;
}

Table marginals(std::size_t actions, std::size_t contexts) {
  Table table(actions);
  for (Row& row : table) row = law_on(contexts);
  return table;
}

RewardLaw reward_law() {
  const int kind = *between(0, 7);
  if (kind <= 4) return RewardLaw::bernoulli({kind, 4});
  // The last is too fine for the simulator's integers, which must then fall back on fractions.
  const Row middles{Rational(1, 2), Rational(1, 3), Rational(1, power(3, 45))};
  const Row chances = law_on(3);
  return RewardLaw({{0, chances[0]},
                    {middles[static_cast<std::size_t>(kind - 5)], chances[1]},
                    {1, chances[2]}});
}

}  // namespace

rc::Gen<Environment> environment(Shape shape) {
  return rc::gen::exec([shape] {
    const auto actions = *between<std::size_t>(1, shape.most_actions);
    const auto contexts = *between<std::size_t>(1, shape.most_contexts);
    RewardTable rewards(actions);
    for (Action a = 0; a < actions; ++a) {
      for (Context z = 0; z < contexts; ++z) {
        rewards[a].push_back(shape.is_benign && a > 0 ? rewards[0][z] : reward_law());
      }
    }
    const Table truth = marginals(actions, contexts);
    const bool is_exact = shape.has_exact_guess || *between(0, 2) < 2;
    return Environment(truth, rewards, is_exact ? truth : marginals(actions, contexts));
  });
}

rc::Gen<PolicySpec> policy_for(const Environment& environment) {
  const auto is_positive = [](const Row& row) { return std::ranges::min(row) > 0; };
  const bool suits_c_ucb_2 = std::ranges::all_of(environment.guess(), is_positive);
  return rc::gen::exec([suits_c_ucb_2, actions = environment.actions()] {
    PolicySpec policy{.family =
                          *rc::gen::element(Family::ucb, Family::c_ucb, Family::hac_ucb,
                                            Family::hac_ucb, Family::hac_ucb_star,
                                            suits_c_ucb_2 ? Family::c_ucb_2 : Family::constant)};
    if (policy.family == Family::ucb || policy.family == Family::c_ucb) {
      policy.scale = *rc::gen::elementOf(Row{1, 0, Rational(1, 16), 4});
      policy.clock =
          *rc::gen::element(Clock::horizon, Clock::horizon, Clock::round, Clock::completed);
    }
    if (policy.family == Family::ucb)
      policy.unseen = *rc::gen::element(Unseen::clamp, Unseen::first);
    if (policy.family == Family::hac_ucb) {
      policy.slack = *rc::gen::elementOf(Row{1, 0, Rational(1, 20)});
      policy.explore = *rc::gen::elementOf(Row{1, Rational(1, 4), 2});
    }
    if (policy.family == Family::constant) policy.action = *between<Action>(0, actions - 1);
    return policy;
  });
}

}  // namespace generate
}  // namespace banditcheck

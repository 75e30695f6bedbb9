#include <banditcheck/checks/agents/contract.hpp>
#include <banditcheck/checks/text/errors.hpp>
#include <banditcheck/checks/text/limits.hpp>

#include <fmt/format.h>

namespace banditcheck {

RunSetup make_setup(const Table& guess, Count horizon) {
  RunSetup setup{guess.size(), guess.front().size(), horizon};
  for (const Row& row : guess) {
    auto& weights = setup.marginals.emplace_back();
    for (const Rational& weight : row) weights.push_back(weight.to_double());
  }
  return setup;
}

void require_valid(RewardRange rewards) {
  if (!(rewards.low < rewards.high)) refuse("the least reward must be below the greatest");
  if (rewards.largest_size() > limits::reward) refuse("rewards are past the limit of 1e9 in size");
  if (rewards.high - rewards.low < 1e-6 * std::max(1.0, rewards.largest_size()))
    refuse("the range of rewards must be at least 1e-6 wide, and as much of their size");
}

Table exact_guess(const RunSetup& setup) {
  Table guess(setup.marginals.size());
  for (Action action = 0; action < guess.size(); ++action) {
    for (const double weight : setup.marginals[action])
      guess[action].push_back(Rational::from_double(weight));
  }
  return guess;
}

void refuse_choice(Action action, std::size_t actions) {
  throw AgentFailure(
      fmt::format("the policy chose action {}, but the actions are 0 to {}", action, actions - 1));
}

void dismiss(Agent& agent) {
  if (auto* process = dynamic_cast<Dismissible*>(&agent)) process->dismiss();
}

}  // namespace banditcheck

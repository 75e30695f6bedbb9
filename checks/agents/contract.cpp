#include <banditcheck/checks/agents/contract.hpp>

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

Table exact_guess(const RunSetup& setup) {
  Table guess(setup.marginals.size());
  for (Action action = 0; action < guess.size(); ++action) {
    for (const double weight : setup.marginals[action])
      guess[action].push_back(Rational::from_double(weight));
  }
  return guess;
}

Action checked_choice(Agent& agent, std::size_t actions) {
  const Action action = agent.choose();
  if (action >= actions) {
    throw AgentFailure(fmt::format("the policy chose action {}, but the actions are 0 to {}",
                                   action, actions - 1));
  }
  return action;
}

void dismiss(Agent& agent) {
  if (auto* process = dynamic_cast<Dismissible*>(&agent)) process->dismiss();
}

}  // namespace banditcheck

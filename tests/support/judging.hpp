#pragma once

#include <banditcheck/checks/conformance/conform.hpp>
#include <banditcheck/checks/conformance/judgement_text.hpp>
#include <banditcheck/checks/policies/catalogue.hpp>
#include <banditcheck/checks/policies/policy_names.hpp>

#include "support/flawed_policy.hpp"
#include "support/second_mutants.hpp"

namespace banditcheck {

/// `conform`, without the work of explaining.
inline Judgement verdict_on(const AgentFactory& program, Terms terms) {
  terms.explains = false;
  return conform(program, terms).judgement;
}

inline bool is_caught(const AgentFactory& program, const Terms& terms) {
  const Judgement judgement = verdict_on(program, terms);
  return judgement.standing == Standing::fails && !judgement.breakdown;
}

inline AgentFactory plain_code(const std::string& paper_policy, const Flaws& flaws = {}) {
  return [=] { return std::make_unique<FlawedPolicy>(parse_policy(paper_policy), flaws); };
}

inline AgentFactory code_of(const PolicyFile& policy) {
  return [=] { return std::make_unique<MutantAgent>(Mutant{policy}); };
}

inline AgentFactory code_of(const SecondMutant& mutant) {
  return [=] { return make_agent(mutant); };
}

}  // namespace banditcheck

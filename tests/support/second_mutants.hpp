#pragma once

#include <banditcheck/checks/simulation/agent.hpp>

#include <string>
#include <vector>

// An implementation that shares no code with the product, and bugs that the catalogue lacks. The
// search must not be tuned to them: they stand in for users' bugs.

namespace banditcheck {

struct SecondMutant {
  std::string policy;
  std::string quirk;
};

std::vector<SecondMutant> second_mutants();
/// Ways of writing a policy that the definition allows.
std::vector<SecondMutant> legal_variants();
std::unique_ptr<Agent> make_agent(const SecondMutant& mutant);

}  // namespace banditcheck

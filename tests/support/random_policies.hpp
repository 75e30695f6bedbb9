#pragma once

#include <banditcheck/checks/simulation/agent.hpp>
#include <string>
#include <vector>

namespace banditcheck {

/// One of the catalogue's randomised policies, with its default numbers, and a way to write it.
struct RandomVariant {
  std::string policy;
  std::string quirk;
};

/// In plain doubles, written without the catalogue's formulas or their engine.
AgentFactory random_policy(const RandomVariant& variant);

/// Each policy in at least two ways.
std::vector<RandomVariant> correct_variants();
/// The bugs that `conform` promises to catch.
std::vector<RandomVariant> promised_bugs();
/// Other bugs, written after the bets were, and never used to tune them.
std::vector<RandomVariant> second_bugs();

}  // namespace banditcheck

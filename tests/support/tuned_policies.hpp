#pragma once

#include <banditcheck/checks/simulation/agent.hpp>

#include <cstdint>
#include <map>
#include <string>
#include <vector>

namespace banditcheck {

/// One of the catalogue's policies, with some numbers.
struct TunedPolicy {
  std::string name;
  std::map<std::string, double> numbers = {};
  /// It learns only after so many rounds.
  std::size_t batch = 1;

  /// As `--policy` takes it.
  [[nodiscard]] std::string text() const;
  [[nodiscard]] bool takes_features() const;
};

/// In plain doubles, written without the catalogue's formulas or their engine.
AgentFactory tuned_policy(const TunedPolicy& policy);

/// The whole catalogue, with each number drawn to two digits.
std::vector<TunedPolicy> catalogue_at_random(std::uint64_t seed);

}  // namespace banditcheck

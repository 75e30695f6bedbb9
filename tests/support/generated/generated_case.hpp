#pragma once

#include <banditcheck/checks/simulation/agent.hpp>

#include <cstdint>
#include <string>

#include "support/generated/deployment.hpp"

namespace banditcheck {

/// A policy file that nobody chose, with a right and a wrong program for it. None of it shares code
/// with the engine, so the two cannot agree by making the same mistake.
struct GeneratedCase {
  /// The policy file's JSON text.
  std::string file;
  generated::Deployment deployment;
  /// How the correct interpreter varies, in words.
  std::string style;
  AgentFactory correct;
  /// The planted bug in words; empty, like `buggy`, if none was shown to change moves.
  std::string bug;
  AgentFactory buggy;
};

GeneratedCase generated_case(std::uint64_t seed);

/// One with regressions, a window, late feedback, other rewards or the like.
GeneratedCase deployed_case(std::uint64_t seed);

}  // namespace banditcheck

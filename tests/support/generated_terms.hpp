#pragma once

#include <banditcheck/checks/conformance/runs/terms.hpp>
#include <banditcheck/checks/policies/catalogue.hpp>

#include <string>

#include "support/generated/generated_case.hpp"

namespace banditcheck {

inline PolicyFile deployed_file(const std::string& text, const generated::Deployment& deployment) {
  return with_lateness(parse_policy_file("generated", text), {deployment.batch, deployment.delay});
}

/// The defaults, but for what its deployment sets.
inline Terms terms_of(const GeneratedCase& generated) {
  return {.policy = deployed_file(generated.file, generated.deployment),
          .domain = {.rewards = generated.deployment.rewards}};
}

}  // namespace banditcheck

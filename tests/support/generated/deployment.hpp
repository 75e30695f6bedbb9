#pragma once

#include <banditcheck/checks/conformance/domain.hpp>

#include <optional>

namespace banditcheck::generated {

/// What the flags say of a policy, beside its file.
struct Deployment {
  Count batch = 1;
  std::optional<Range> delay = {};
  RewardRange rewards = {};

  [[nodiscard]] bool is_late() const { return batch > 1 || delay; }
};

}  // namespace banditcheck::generated

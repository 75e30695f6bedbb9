#pragma once

#include <banditcheck/checks/policies/float_run.hpp>
#include <banditcheck/checks/text/text.hpp>

namespace banditcheck {

/// A comparison in a policy file that can be close: its sides are not both whole numbers.
struct Site {
  std::size_t phase;
  FloatRun::Part part;
  NodeId node;
};

std::vector<Site> sites_in(const CompiledPolicy& policy);

/// Notes which phases runs of a policy file reach, and which way each site goes.
class FileCoverage {
 public:
  explicit FileCoverage(PolicyFile policy);

  /// Advances the run to the phase of its next round. What that shows counts if the round is
  /// judged.
  void advance(FloatRun& run, bool is_judged);

  [[nodiscard]] Strings names(bool reached) const;

 private:
  PolicyFile policy_;
  std::vector<Site> sites_;
  std::vector<bool> phases_;
  /// By site: whether it was seen to fail, and to hold.
  std::vector<std::array<bool, 2>> sides_;
};

}  // namespace banditcheck

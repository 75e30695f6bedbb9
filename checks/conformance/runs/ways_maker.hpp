#pragma once

#include <banditcheck/checks/conformance/runs/terms.hpp>
#include <banditcheck/checks/decisions/ways.hpp>

namespace banditcheck {

/// Begins to follow runs of one policy, exactly too where the leniency calls for that.
class WaysMaker {
 public:
  WaysMaker(PolicyFile policy, const Leniency& leniency);

  /// `guess` is null if the setup holds it exactly. Runs may share one.
  Ways operator()(const RunSetup& setup, const std::shared_ptr<const Table>& guess = {});

 private:
  PolicyFile policy_;
  double tolerance_;
  bool needs_exact_;
  /// Of the latest run.
  std::shared_ptr<const Setting> setting_;
};

/// Throws `std::invalid_argument` unless the policy is defined for this guess and horizon.
void require_defined(const CompiledPolicy& policy, const Table& guess, Count horizon);

}  // namespace banditcheck

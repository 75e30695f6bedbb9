#pragma once

#include <banditcheck/checks/conformance/judging/judge.hpp>
#include <banditcheck/checks/conformance/judging/log.hpp>
#include <banditcheck/checks/conformance/mutants/flaws.hpp>
#include <banditcheck/checks/text/text.hpp>

namespace banditcheck {

/// Something else that explains every move of a log: a policy, perhaps with a bug.
struct Explanation {
  AnyPolicy policy;
  std::optional<KnownBug> bug = {};
  /// If the policy's scale was fitted: all the scales that fit.
  std::optional<Interval> scales = {};
  /// The bug comes on top of the policy, and is not just a name for it.
  bool bug_is_added = false;
};

using Diagnosis = std::vector<Explanation>;

struct DiagnosisRequest {
  const AnyPolicy& policy;
  const Leniency& leniency;
  bool has_contexts;
  /// Scales are fitted, and known bugs tried, only for a log that deviates.
  bool deviates;
};

Diagnosis diagnose(const Log& log, const DiagnosisRequest& request);

}  // namespace banditcheck

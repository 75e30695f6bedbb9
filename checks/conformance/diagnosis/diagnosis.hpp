#pragma once

#include <banditcheck/checks/conformance/judging/judge.hpp>
#include <banditcheck/checks/conformance/judging/log.hpp>
#include <banditcheck/checks/conformance/mutants/flaws.hpp>
#include <banditcheck/checks/text/text.hpp>

namespace banditcheck {

/// What else explains every move of a log.
struct Diagnosis {
  Strings policies;
  std::vector<KnownBug> bugs;
};

struct DiagnosisRequest {
  const PolicySpec& policy;
  const Leniency& leniency;
  bool has_contexts;
  /// Scales are fitted, and known bugs tried, only for a log that deviates.
  bool deviates;
};

Diagnosis diagnose(const Log& log, const DiagnosisRequest& request);

}  // namespace banditcheck

#pragma once

#include <banditcheck/checks/conformance/explain/explanation.hpp>
#include <banditcheck/checks/conformance/runs/log.hpp>
#include <banditcheck/checks/conformance/runs/terms.hpp>

namespace banditcheck {

struct DiagnosisRequest {
  const Terms& terms;
  bool has_contexts;
  /// Numbers are fitted, and mutants tried, only for moves that deviate.
  bool deviates;
};

/// What else explains every move of a deterministic policy's log. Throws `OutOfTime`.
Diagnosis diagnose(const Log& log, const DiagnosisRequest& request);

}  // namespace banditcheck

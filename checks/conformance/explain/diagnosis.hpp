#pragma once

#include <banditcheck/checks/conformance/explain/sieve.hpp>
#include <banditcheck/checks/conformance/runs/log.hpp>

namespace banditcheck {

/// For the kind of policy that the request's definition is.
std::unique_ptr<Sieve> make_sieve(const DiagnosisRequest& request, Log whole = {});

/// What else explains every move of a log. Some may restate others. Throws `OutOfTime`.
Diagnosis diagnose(const Log& log, const DiagnosisRequest& request);

}  // namespace banditcheck

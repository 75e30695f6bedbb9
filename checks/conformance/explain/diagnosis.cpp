#include <banditcheck/checks/conformance/explain/chance_sieve.hpp>
#include <banditcheck/checks/conformance/explain/diagnosis.hpp>
#include <banditcheck/checks/conformance/explain/exact_sieve.hpp>
#include <banditcheck/checks/conformance/runs/opening.hpp>

namespace banditcheck {

std::unique_ptr<Sieve> make_sieve(const DiagnosisRequest& request, Log whole) {
  if (request.terms.policy->is_random) return std::make_unique<ChanceSieve>(request);
  return std::make_unique<ExactSieve>(request, std::move(whole));
}

Diagnosis diagnose(const Log& log, const DiagnosisRequest& request) {
  const Episodes opening = opening_of(log);
  const auto sieve = make_sieve(request, log);
  Diagnosis found = sieve->survivors(opening);
  for (Explanation& one : found) one = sieve->with_ranges(one, opening);
  return found;
}

}  // namespace banditcheck

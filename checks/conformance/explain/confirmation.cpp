#include <banditcheck/checks/conformance/explain/confirmation.hpp>
#include <banditcheck/checks/conformance/explain/diagnosis.hpp>
#include <banditcheck/checks/conformance/explain/inquiry.hpp>
#include <banditcheck/checks/conformance/explain/restatements.hpp>
#include <banditcheck/checks/conformance/explain/symptoms.hpp>
#include <banditcheck/checks/conformance/search/round_cap.hpp>
#include <banditcheck/checks/conformance/search/search.hpp>

#include <algorithm>
#include <iterator>

namespace banditcheck {
namespace {

Diagnosis symptoms_of(const AgentFactory& make_agent, const Terms& terms, const Episode& failure) {
  auto bug =
      terms.policy->is_random ? std::nullopt : find_partial_reset(make_agent, terms, failure);
  if (!bug) bug = find_narrow_type(make_agent, terms, failure.setup.actions);
  if (!bug) bug = find_missing_reset(make_agent, terms);
  return bug ? Diagnosis{{{terms.policy, bug}, Explanation::Kind::symptom}} : Diagnosis();
}

}  // namespace

void diagnose_and_confirm(const AgentFactory& make_agent, const Terms& terms, Episodes seen,
                          bool deviates, Diagnosis& diagnosis) {
  const bool is_random = terms.policy->is_random;
  const std::optional<Episode> failure =
      deviates && !seen.empty() ? std::optional(seen.back()) : std::nullopt;
  const auto sieve = make_sieve({terms, true, deviates});
  Inquiry inquiry(make_agent, terms, std::move(seen));
  const auto confirm = [&](const Explanation& one, Episodes& runs) {
    if (!is_random)
      std::ranges::move(gather_runs(*make_agent(), one.under(terms)), std::back_inserter(runs));
    return Inquiry::Result::passed;  // Unless the sieve drops it on those runs.
  };
  try {
    // A first deviation comes too early to tell bugs apart.
    if (deviates) inquiry.survey(is_random ? 20'000 : 4000);
    diagnosis = inquiry.pursue(*sieve, confirm, 6);
  } catch (const OutOfRounds&) {
    for (const Explanation& one : without_restatements(sieve->survivors(inquiry.runs), terms))
      diagnosis.push_back(sieve->with_ranges(one, inquiry.runs));
    throw;
  }
  if (failure && diagnosis.empty()) diagnosis = symptoms_of(make_agent, terms, *failure);
}

}  // namespace banditcheck

#include <banditcheck/checks/conformance/judge/make_judge.hpp>

#include <banditcheck/checks/conformance/judge/betting_judge.hpp>
#include <banditcheck/checks/conformance/judge/exact_judge.hpp>

namespace banditcheck {

std::unique_ptr<Judge> make_judge(const Terms& terms, std::span<const Mutant> mutants,
                                  Naming naming, bool serves_search) {
  const bool is_random = terms.policy->is_random;
  Coverage coverage(terms.policy, terms.leniency.warm_start,
                    is_random && serves_search ? terms.domain.horizon.high : 0);
  if (is_random)
    return std::make_unique<BettingJudge>(terms, std::move(naming), std::move(coverage), mutants);
  return std::make_unique<ExactJudge>(terms, std::move(naming), std::move(coverage));
}

}  // namespace banditcheck

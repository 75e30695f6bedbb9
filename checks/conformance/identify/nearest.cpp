#include <banditcheck/checks/conformance/explain/excerpt.hpp>
#include <banditcheck/checks/conformance/explain/log_loss.hpp>
#include <banditcheck/checks/conformance/identify/nearest.hpp>
#include <banditcheck/checks/conformance/judge/make_judge.hpp>
#include <banditcheck/checks/conformance/mutants/deriver.hpp>

namespace banditcheck {

std::optional<Explanation> nearest_of(Sieve& exact, Sieve& chance, const Episodes& runs,
                                      const Terms& terms) {
  auto firm = exact.nearest(runs);
  auto random = chance.nearest(runs);
  if (!firm || !random) return firm ? firm : random;
  const Episodes excerpt = excerpt_of(runs, 4000, true);
  const auto loss_of = [&](const Explanation& one) {
    return log_loss_of(one.behaviour, excerpt, terms, slipping_gauge).nats;
  };
  return loss_of(*firm) <= loss_of(*random) ? firm : random;
}

std::optional<Judgement> judgement_on(const Episodes& runs, const Terms& terms) {
  try {
    const std::vector<Mutant> mutants = terms.policy->is_random
                                            ? derive_mutants(terms.policy, terms.domain.rewards)
                                            : std::vector<Mutant>();
    const auto judge = make_judge(terms, mutants);
    for (std::size_t number = 0; number < runs.size() && !judge->deviates(); ++number) {
      terms.require_time();
      const Episode& run = runs[number];
      judge->open(number, run.setup);
      for (std::size_t done = 0; done < run.rounds.size() && !judge->deviates(); ++done)
        judge->judge(number, run.rounds[done],
                     {done < run.propensities.size() ? run.propensities[done] : std::nullopt});
      judge->close(number);
    }
    // These are the runs that it was fitted to, so they can refute it and do no more.
    return judge->deviates() ? std::optional(judgement_of(*judge, terms)) : std::nullopt;
  } catch (const std::invalid_argument&) {
    return {};
  }
}

}  // namespace banditcheck

#include <banditcheck/checks/conformance/explain/candidates.hpp>
#include <banditcheck/checks/conformance/explain/legal_moves.hpp>
#include <banditcheck/checks/conformance/explain/log_loss.hpp>
#include <banditcheck/checks/conformance/explain/restatements.hpp>
#include <banditcheck/checks/conformance/search/planner.hpp>
#include <banditcheck/checks/conformance/search/player.hpp>

#include <algorithm>
#include <cmath>

namespace banditcheck {
namespace {

/// Empty where short runs could not show a difference, as in a test that seldom fails.
Episodes rehearsals_of(const Explanation& one, const Terms& terms) {
  const Terms own = one.under(terms);
  Episodes runs;
  if (!one.suits_a_file() || is_constant(one) ||
      std::ranges::any_of(own.policy->phases,
                          [](const CompiledPhase& phase) { return phase.condition.has_value(); }))
    return runs;
  Planner planner(own, own.domain, own.random(Stream::further_runs));
  try {
    for (int run = 0; run < 8; ++run)
      runs.push_back(rehearse(
          own.policy->is_random ? planner.plain(2 + run % 3, 40) : planner.ordinary(run / 16.0),
          own));
  } catch (const std::invalid_argument&) {
    runs.clear();
  }
  return runs;
}

std::string rule_of(const Explanation& one) {
  return to_text(one.base->definition.phases.back().formula);
}

bool restates(const Explanation& later, const Explanation& earlier, const Episodes& rehearsals,
              const Terms& terms) {
  if (later.key() == earlier.key()) return true;
  if (rehearsals.empty() || !later.suits_a_file() ||
      later.base->is_random != earlier.base->is_random)
    return false;
  // Two bugs of one policy may part only in rare rounds, and a programmer would want to hear of
  // both.
  if (later.behaviour.bug && earlier.kind != Explanation::Kind::policy &&
      rule_of(later) == rule_of(earlier))
    return false;
  if (!earlier.behaviour.policy->is_random) return allows_all_moves(later, rehearsals, terms);
  return std::abs(log_loss_of(later.behaviour, rehearsals, terms).nats -
                  log_loss_of(earlier.behaviour, rehearsals, terms).nats) < 1e-6;
}

}  // namespace

Diagnosis without_restatements(const Diagnosis& diagnosis, const Terms& terms) {
  constexpr std::size_t most_rehearsed = 5;
  Diagnosis kept = diagnosis;
  for (std::size_t first = 0; first + 1 < kept.size(); ++first) {
    const Episodes rehearsals =
        first < most_rehearsed ? rehearsals_of(kept[first], terms) : Episodes();
    for (std::size_t later = first + 1; later < kept.size(); ++later) {
      if (!restates(kept[later], kept[first], rehearsals, terms)) continue;
      if (const auto& bug = kept[later].behaviour.bug;
          bug && kept[later].kind == Explanation::Kind::mutant)
        kept[first].synonyms.push_back(*bug);
      kept.erase(kept.begin() + static_cast<std::ptrdiff_t>(later--));
    }
  }
  return kept;
}

}  // namespace banditcheck

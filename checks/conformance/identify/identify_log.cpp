#include <banditcheck/checks/conformance/explain/candidates.hpp>
#include <banditcheck/checks/conformance/explain/chance_sieve.hpp>
#include <banditcheck/checks/conformance/explain/exact_sieve.hpp>
#include <banditcheck/checks/conformance/explain/legal_moves.hpp>
#include <banditcheck/checks/conformance/explain/restatements.hpp>
#include <banditcheck/checks/conformance/explain/yardstick.hpp>
#include <banditcheck/checks/conformance/identify/identify_log.hpp>
#include <banditcheck/checks/conformance/identify/nearest.hpp>
#include <banditcheck/checks/conformance/runs/opening.hpp>
#include <banditcheck/checks/conformance/search/search.hpp>

#include <algorithm>
#include <map>
#include <set>

namespace banditcheck {
namespace {

class LogIdentifier {
 public:
  LogIdentifier(const AuditedLog& trace, Terms terms, const LogJudge& judge, Identification& result)
      : log_(log_of(trace)),
        opening_(opening_of(log_)),
        terms_(with_features_shown(std::move(terms))),
        judge_(judge),
        result_(result),
        request_{.terms = terms_,
                 .has_contexts = trace.suits_pooling(),
                 .deviates = true,
                 .has_definition = false,
                 .can_steer = false,
                 .chance_rounding = trace.chance_rounding()},
        exact_(request_, log_),
        chance_(request_) {}

  void run() {
    offer(best_survivors());
    if (!result_.candidates.empty() || result_.nearest) return;
    if (const auto nearest = nearest_of(exact_, chance_, opening_, terms_))
      result_.nearest = judged(*nearest);
  }

 private:
  [[nodiscard]] Terms with_features_shown(Terms terms) const {
    for (const Episode& one : opening_) {
      if (std::ranges::any_of(one.rounds, [](const Round& round) {
            return round.features && round.features->values.size() > round.features->size;
          }))
        terms.least_features = FeatureShape::row_for_each_action;
    }
    return terms;
  }

  [[nodiscard]] Candidate judged(const Explanation& one) const {
    Candidate candidate{one, one.concessions.flags()};
    try {
      candidate.judgement = judge_(candidate.terms_from(terms_));
    } catch (const std::invalid_argument&) {
      return candidate;  // One of its formulas has no value in this log.
    }
    terms_.require_time();
    return candidate;
  }

  /// A log that states chances below 1 says itself that it is randomised.
  [[nodiscard]] bool states_a_chance() const {
    return std::ranges::any_of(opening_, [](const Episode& one) {
      return std::ranges::any_of(one.propensities, [](const std::optional<double>& chance) {
        return chance.value_or(1) < 1;
      });
    });
  }

  /// Of both kinds, since a short log of one is often a lucky fit for the other.
  Diagnosis best_survivors() {
    constexpr double near_thing = 8;
    if (states_a_chance()) {
      if (Diagnosis random = chance_.survivors(opening_); !random.empty()) return random;
    }
    Diagnosis found = exact_.survivors(opening_);
    const Yardstick yardstick(opening_, terms_);
    // Luck cannot account for so many moves.
    if (states_a_chance() ||
        (!found.empty() && 10 * (10 + yardstick.cost_of(found.front())) < yardstick.cost()))
      return found;
    std::ranges::move(chance_.survivors(opening_), std::back_inserter(found));
    std::vector<double> costs;
    for (const Explanation& one : found) costs.push_back(yardstick.cost_of(one));
    std::multimap<int, Explanation> by_steps;
    for (std::size_t i = 0; i < found.size(); ++i) {
      if (costs[i] <= std::ranges::min(costs) + near_thing)
        by_steps.emplace(found[i].steps, found[i]);
    }
    Diagnosis kept;
    for (const Explanation& one : std::views::values(by_steps)) {
      // No bug is alleged where a policy without one will do.
      if (kept.empty() || one.kind == Explanation::Kind::policy ||
          kept.front().kind != Explanation::Kind::policy)
        kept.push_back(one);
    }
    return kept;
  }

  void offer(const Diagnosis& survivors) {
    constexpr std::size_t most_candidates = 5;
    for (const Explanation& one : without_restatements(survivors, terms_)) {
      if (result_.candidates.size() == most_candidates) break;
      Candidate candidate =
          judged(one.behaviour.policy->is_random ? chance_.with_ranges(one, opening_)
                                                 : exact_.with_ranges(one, opening_));
      if (one.suits_a_file() && candidate.judgement &&
          candidate.judgement->standing == Standing::holds) {
        result_.candidates.push_back(std::move(candidate));
      } else if (!result_.nearest) {
        result_.nearest = std::move(candidate);
      }
    }
    if (!result_.candidates.empty()) find_look_alikes(result_.candidates.front());
  }

  void find_look_alikes(const Candidate& first) {
    if (first.judgement && first.judgement->mutants)
      result_.look_alikes = first.judgement->mutants->survivors;
    if (first.explanation.base->is_random || first.explanation.kind != Explanation::Kind::policy)
      return;
    Diagnosis bugs = with_each_mistake({first.explanation}, Mistakes::known_bugs, request_);
    std::erase_if(
        bugs, [this](const Explanation& bug) { return !allows_all_moves(bug, opening_, terms_); });
    const std::vector<bool> fits = sift(log_, bugs, request_);
    for (std::size_t i = 0; i < bugs.size(); ++i) {
      if (fits[i]) result_.look_alikes.push_back(bugs[i].behaviour.description());
    }
  }

  Log log_;
  Episodes opening_;
  Terms terms_;
  const LogJudge& judge_;
  Identification& result_;
  DiagnosisRequest request_;
  ExactSieve exact_;
  ChanceSieve chance_;
};

}  // namespace

Identification identify(const AuditedLog& trace, const Terms& terms, const LogJudge& judge) {
  Identification result;
  if (guarded([&] { LogIdentifier(trace, terms, judge, result).run(); }).is_early())
    result.notes.emplace_back("The time limit ended the search; raise --time-limit.");
  if (!result.candidates.empty()) result.nearest.reset();
  return result;
}

}  // namespace banditcheck

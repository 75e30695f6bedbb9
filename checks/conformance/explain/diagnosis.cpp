#include <banditcheck/checks/conformance/explain/diagnosis.hpp>

#include <banditcheck/checks/conformance/explain/candidates.hpp>
#include <banditcheck/checks/conformance/explain/fit.hpp>
#include <banditcheck/checks/conformance/mutants/deriver.hpp>
#include <banditcheck/checks/conformance/runs/opening.hpp>
#include <banditcheck/checks/policies/catalogue.hpp>

#include <list>

namespace banditcheck {
namespace {

/// Many are one policy in other words, so of each lesser kind only the first few are offered.
constexpr std::size_t most_offered = 3;

/// Follows a log's runs as one candidate would.
struct Suspect {
  /// What it makes of a move.
  struct View {
    bool is_legal = true;
    bool allows_any = true;
  };

  const Explanation* candidate;
  double tolerance;
  std::map<std::size_t, FloatRun> open_runs = {};
  /// In which it would have allowed every action, and the definition would not.
  Count lax_rounds = 0;

  View follow(const LoggedRound& round, const Round& in_doubles, Count warm_start) {
    auto open = open_runs.find(round.run);
    if (open == open_runs.end())
      open = open_runs.emplace(round.run, candidate->behaviour.start(round.setup())).first;
    FloatRun& run = open->second;
    run.show(round.features);
    run.advance();
    View view;
    if (run.memory().facts.rounds >= warm_start) {
      view.is_legal = run.shortfall(round.action) <= tolerance;
      const std::span<const double> values = run.values();
      const double own = values[round.action];
      view.allows_any = view.is_legal &&
                        std::ranges::none_of(values, [own](double value) { return value < own; });
    }
    run.record(in_doubles);
    if (round.ends_run) open_runs.erase(open);
    return view;
  }
};

/// Those of the candidates that explain every move. To allow nearly anything is no explanation.
Diagnosis sift(const Log& log, const Diagnosis& candidates, const Terms& terms,
               std::size_t run_size) {
  // Each takes memory in proportion to the run.
  const std::size_t most_at_once = std::max<std::size_t>(1, 1'000'000 / run_size);
  const Explanation own{{terms.policy}};
  const Count warm_start = terms.leniency.warm_start;
  Diagnosis found;
  for (auto next = candidates.begin(); next != candidates.end();) {
    std::list<Suspect> suspects;
    for (; next != candidates.end() && suspects.size() < most_at_once; ++next)
      suspects.push_back({&*next, tolerance_in_doubles(*next->behaviour.policy, terms)});
    Suspect definition{&own, tolerance_in_doubles(*terms.policy, terms)};
    Count strict_rounds = 0;
    log([&](const LoggedRound& round) {
      const Round in_doubles = round.in_doubles();
      const bool is_strict = !definition.follow(round, in_doubles, warm_start).allows_any;
      strict_rounds += is_strict ? 1 : 0;
      suspects.remove_if([&](Suspect& suspect) {
        const Suspect::View view = suspect.follow(round, in_doubles, warm_start);
        suspect.lax_rounds += is_strict && view.allows_any ? 1 : 0;
        return !view.is_legal;
      });
      return !suspects.empty();
    });
    for (const Suspect& suspect : suspects) {
      if (suspect.lax_rounds <= std::max<Count>(5, strict_rounds * 9 / 10))
        found.push_back(*suspect.candidate);
    }
  }
  return found;
}

/// Adds at most so many that are news. A policy that is there already only gains its fit.
void offer(Diagnosis& diagnosis, const Diagnosis& more,
           std::size_t most = std::numeric_limits<std::size_t>::max()) {
  for (const Explanation& one : more) {
    const auto same = std::ranges::find_if(diagnosis, [&one](const Explanation& other) {
      const auto& [bug, other_bug] = std::pair(one.behaviour.bug, other.behaviour.bug);
      if (bug || other_bug) return bug && other_bug && bug->name == other_bug->name;
      return one.behaviour.policy->digest == other.behaviour.policy->digest;
    });
    if (same != diagnosis.end()) {
      if (!same->fit && !one.behaviour.bug) same->fit = one.fit;
    } else if (most > 0) {
      diagnosis.push_back(one);
      --most;
    }
  }
}

std::vector<Mutant> mutants_within_a_run(const Terms& terms) {
  try {
    std::vector<Mutant> mutants = derive_mutants(terms.policy, terms.domain.rewards);
    std::erase_if(mutants, [](const Mutant& mutant) { return mutant.slip == Slip::no_reset; });
    return mutants;
  } catch (const std::invalid_argument&) {
    return {};  // It is too large to have mutants.
  }
}

}  // namespace

Diagnosis diagnose(const Log& log, const DiagnosisRequest& request) {
  const Terms& terms = request.terms;
  const Diagnosis others = catalogue_candidates(*terms.policy, request.has_contexts);
  Diagnosis named = others;
  std::size_t run_size = 1;
  log([&](const LoggedRound& first) {
    named.push_back({{with_lateness(file_of({.family = Family::constant, .action = first.action}),
                                    terms.policy->lateness())}});
    run_size = first.guess->size() * first.guess->front().size();
    return false;
  });
  const auto fitting = [&](Diagnosis candidates) {
    std::erase_if(candidates, [&](const Explanation& one) {
      return one.behaviour.policy->digest == terms.policy->digest &&
             one.behaviour.slip == Slip::none;
    });
    return sift(log, candidates, terms, run_size);
  };
  Diagnosis diagnosis = fitting(named);
  if (!request.deviates) return diagnosis;
  // Every mutant that changes nothing would fit such moves too.
  const Diagnosis itself =
      sift(log, {{{terms.policy}, Explanation::Kind::itself}}, terms, run_size);
  if (!itself.empty()) {
    diagnosis.insert(diagnosis.begin(), itself.front());
    return diagnosis;
  }

  const std::vector<Episode> opening = opening_of(log);
  const std::vector<Mutant> mutants = mutants_within_a_run(terms);
  Diagnosis bugs;
  Diagnosis miswritten;
  for (const Mutant& mutant : mutants)
    (mutant.bug ? bugs : miswritten).push_back({mutant, Explanation::Kind::mutant});

  offer(diagnosis, fitting(fitted_candidates({{{terms.policy}}}, opening, terms)), most_offered);
  const bool is_named = !diagnosis.empty();
  Diagnosis policies = diagnosis;
  std::erase_if(policies, [&named](const Explanation& one) {
    return one.fit || one.name() == named.back().name();
  });
  offer(diagnosis, fitting(bugs));
  const bool is_explained = !diagnosis.empty();
  if (run_size <= 10'000)
    offer(diagnosis, fitting(fitted_candidates(is_named ? policies : others, opening, terms)),
          is_named ? 0 : most_offered);
  if (!is_explained) offer(diagnosis, fitting(miswritten), most_offered);
  if (diagnosis.empty())
    offer(diagnosis, fitting(fitted_bugs(mutants, opening, terms)), most_offered);
  return diagnosis;
}

}  // namespace banditcheck

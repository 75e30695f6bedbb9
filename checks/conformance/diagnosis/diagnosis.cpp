#include <banditcheck/checks/conformance/diagnosis/diagnosis.hpp>
#include <banditcheck/checks/conformance/diagnosis/scale_fit.hpp>
#include <banditcheck/checks/conformance/mutants/course.hpp>
#include <banditcheck/checks/conformance/mutants/derived.hpp>
#include <banditcheck/checks/conformance/mutants/mutant.hpp>
#include <banditcheck/checks/policies/catalogue.hpp>
#include <banditcheck/checks/policies/policy_names.hpp>
#include <banditcheck/checks/simulation/agent_run.hpp>
#include <banditcheck/reference/policy.hpp>

#include <list>
#include <map>

namespace banditcheck {
namespace {

/// Follows one run, and says whether it explains each move.
using Follower = std::function<bool(const LoggedRound&)>;

struct Suspect {
  /// Given a run's first round.
  std::function<Follower(const LoggedRound&)> follow;
  /// Called if every move was explained.
  std::function<void()> confirm;
  std::map<std::size_t, Follower> open_runs = {};

  bool explains(const LoggedRound& round) {
    Follower& follower = open_runs[round.run];
    if (!follower) follower = follow(round);
    const bool fits = follower && follower(round);
    if (round.ends_run) open_runs.erase(round.run);
    return fits;
  }
};

void try_suspects(const Log& log, std::list<Suspect> suspects) {
  if (suspects.empty()) return;
  log([&suspects](const LoggedRound& round) {
    suspects.remove_if([&round](Suspect& suspect) { return !suspect.explains(round); });
    return !suspects.empty();
  });
  for (const Suspect& suspect : suspects) suspect.confirm();
}

/// Null if the policy is not defined for the run.
std::shared_ptr<Judge> judge_for(const PolicySpec& policy, const LoggedRound& first,
                                 const Leniency& leniency) {
  try {
    require_playable(policy, *first.guess, first.horizon);
  } catch (const std::invalid_argument&) {
    return {};
  }
  return std::make_shared<Judge>(policy, std::make_shared<PreparedGuess>(policy, *first.guess),
                                 first.horizon, leniency);
}

/// Fits and mutants work in doubles, which cannot be held to an exact tolerance.
double rounded_tolerance(const Leniency& leniency) {
  return std::max(1e-9, leniency.tolerance.to_double());
}

Follower follow_policy(const PolicySpec& policy, const LoggedRound& first,
                       const Leniency& leniency) {
  const auto judge = judge_for(policy, first, leniency);
  if (!judge) return {};
  return [judge](const LoggedRound& round) {
    const bool is_legal = judge->accept(round.action);
    judge->record(round.action, round.context, round.reward);
    return is_legal;
  };
}

std::shared_ptr<Mutant> started_mutant(const PolicySpec& policy, const Flaws& flaws,
                                       const LoggedRound& first) {
  auto mutant = std::make_shared<Mutant>(policy, flaws);
  mutant->start(make_setup(*first.guess, first.horizon));
  return mutant;
}

Follower follow_mutant(const std::shared_ptr<Mutant>& mutant, const Leniency& leniency) {
  return [mutant, tolerance = rounded_tolerance(leniency),
          free_rounds = leniency.warm_start](const LoggedRound& round) mutable {
    mutant->choose();
    const bool fits = free_rounds-- > 0 || mutant->could_choose(round.action, tolerance);
    mutant->observe(round.action, round.context, round.reward.to_double());
    return fits;
  };
}

Follower follow_file(const DerivedMutant& file, const LoggedRound& first,
                     const Leniency& leniency) {
  const auto run = std::make_shared<FloatRun>(file.start(make_setup(*first.guess, first.horizon)));
  // A variance that was found as E[x²] − mean² errs by more under a root.
  const double tolerance =
      rounded_tolerance(leniency) + (file.policy->reads.variances() ? 1e-7 : 0);
  return [run, tolerance, free_rounds = leniency.warm_start](const LoggedRound& round) mutable {
    run->advance();
    const bool fits = free_rounds-- > 0 || run->shortfall(round.action) <= tolerance;
    run->record(round.action, round.context, round.reward.to_double());
    return fits;
  };
}

/// Whether, in nine rounds of ten, it would have allowed every action. That is no explanation.
bool allows_nearly_anything(const Log& log, const DerivedMutant& file) {
  constexpr Count enough_rounds = 20'000;
  std::map<std::size_t, FloatRun> runs;
  Count rounds = 0;
  Count free_rounds = 0;
  log([&](const LoggedRound& round) {
    if (!runs.contains(round.run))
      runs.emplace(round.run, file.start(make_setup(*round.guess, round.horizon)));
    FloatRun& run = runs.at(round.run);
    run.advance();
    free_rounds += std::ranges::count(forbidden_moves(run, 0), true) == 0 ? 1 : 0;
    run.record(round.action, round.context, round.reward.to_double());
    if (round.ends_run) runs.erase(round.run);
    return ++rounds < enough_rounds;
  });
  return 10 * free_rounds > 9 * rounds;
}

/// Those of the candidates that explain every move.
Diagnosis sift(const Log& log, const Diagnosis& candidates, const Leniency& leniency) {
  Diagnosis found;
  std::list<Suspect> suspects;
  for (const Explanation& candidate : candidates) {
    const auto follow = [&](const LoggedRound& first) {
      if (candidate.policy.file())
        return follow_file({candidate.policy.file(), candidate.bug}, first, leniency);
      if (!candidate.bug) return follow_policy(candidate.policy.built_in(), first, leniency);
      return follow_mutant(started_mutant(candidate.policy.built_in(), candidate.bug->flaws, first),
                           leniency);
    };
    suspects.push_back({follow, [&] { found.push_back(candidate); }});
  }
  try_suspects(log, std::move(suspects));
  return found;
}

PolicySpec with_scale(PolicySpec policy, const Rational& scale) {
  policy.scale = scale;
  return policy;
}

/// Gives each form the roundest scale that fits, and leaves out those that none fits.
Diagnosis fit_scales(const Log& log, const Diagnosis& forms, const Leniency& leniency) {
  Diagnosis fitted;
  std::list<Suspect> suspects;
  for (const Explanation& form : forms) {
    const Flaws flaws = form.bug ? form.bug->flaws : Flaws();
    const auto fit =
        std::make_shared<ScaleFit>(rounded_tolerance(leniency), flaws.slip != Flaws::Slip::no_root);
    const auto follow = [&, fit, flaws](const LoggedRound& first) -> Follower {
      const auto unscaled = started_mutant(with_scale(form.policy.built_in(), 0), flaws, first);
      const auto scaled = started_mutant(with_scale(form.policy.built_in(), 1), flaws, first);
      return [=, free_rounds = leniency.warm_start](const LoggedRound& round) mutable {
        unscaled->choose();
        scaled->choose();
        const bool fits =
            free_rounds-- > 0 || fit->narrow([&](Action a) { return unscaled->index(a); },
                                             [&](Action a) { return scaled->index(a); },
                                             round.guess->size(), round.action);
        unscaled->observe(round.action, round.context, round.reward.to_double());
        scaled->observe(round.action, round.context, round.reward.to_double());
        return fits;
      };
    };
    suspects.push_back(
        {follow, [&, fit] {
           if (const auto scale = fit->roundest())
             fitted.push_back({with_scale(form.policy.built_in(), *scale), form.bug, fit->range()});
         }});
  }
  try_suspects(log, std::move(suspects));
  return fitted;
}

/// `ucb` and `c-ucb` with every clock and rule for the unseen.
Diagnosis scalable_forms(bool has_contexts) {
  Diagnosis forms;
  for (const Clock clock : {Clock::horizon, Clock::round, Clock::completed}) {
    forms.push_back({PolicySpec{.clock = clock}});
    forms.push_back({PolicySpec{.clock = clock, .unseen = Unseen::first}});
    if (has_contexts) forms.push_back({PolicySpec{.family = Family::c_ucb, .clock = clock}});
  }
  return forms;
}

Diagnosis with_each_known_bug(const PolicySpec& policy) {
  Diagnosis candidates;
  for (const KnownBug& bug : known_bugs(policy)) candidates.push_back({policy, bug});
  return candidates;
}

/// The known bugs that could come together with a wrong scale.
Diagnosis scalable_bugs(const PolicySpec& policy) {
  if (policy.family != Family::ucb && policy.family != Family::c_ucb) return {};
  Diagnosis forms = with_each_known_bug(policy);
  std::erase_if(forms, [](const Explanation& form) {
    const Flaws flaws = form.bug.value_or(KnownBug()).flaws;
    return flaws.scale_factor != 1 || flaws.slip == Flaws::Slip::scale_dropped ||
           flaws.slip == Flaws::Slip::scale_inside_log;
  });
  return forms;
}

/// The catalogue's other policies, and then the file's own mutants.
Diagnosis neighbours_of(const PolicyFile& policy) {
  Diagnosis candidates;
  for (const auto& entry : catalogue()) {
    const PolicyFile other = catalogue_policy(entry.first);
    if (!is_built_in(entry.first) && !other->is_random && other->digest != policy->digest)
      candidates.push_back({other});
  }
  try {
    for (const auto& [mutant, bug] : derive_mutants(policy, true).mutants) {
      if (!bug || bug->flaws.slip != Flaws::Slip::no_reset) candidates.push_back({mutant, bug});
    }
  } catch (const std::invalid_argument&) {
    return candidates;  // It is too large to have mutants.
  }
  return candidates;
}

std::vector<PolicySpec> named_policies(const Log& log, bool has_contexts) {
  std::vector<PolicySpec> policies{PolicySpec(), PolicySpec::ucb1()};
  for (const Family family :
       {Family::c_ucb, Family::hac_ucb, Family::hac_ucb_star, Family::c_ucb_2}) {
    if (has_contexts) policies.push_back({.family = family});
  }
  log([&policies](const LoggedRound& first) {
    policies.push_back({.family = Family::constant, .action = first.action});
    return false;
  });
  return policies;
}

}  // namespace

Diagnosis diagnose(const Log& log, const DiagnosisRequest& request) {
  // Another policy may explain the moves even if it would break ties otherwise.
  Leniency leniency = request.leniency;
  leniency.ties_first = false;

  Diagnosis candidates;
  for (const PolicySpec& policy : named_policies(log, request.has_contexts))
    candidates.push_back({policy});
  if (request.deviates) {
    for (const Explanation& fitted :
         fit_scales(log, scalable_forms(request.has_contexts), leniency)) {
      const auto named = std::ranges::find(candidates, fitted.policy, &Explanation::policy);
      (named == candidates.end() ? candidates.emplace_back() : *named) = fitted;
    }
  }
  std::erase_if(candidates,
                [&](const Explanation& candidate) { return candidate.policy == request.policy; });
  if (!request.deviates) return sift(log, candidates, leniency);

  if (request.policy.file()) {
    // Many mutants are the same policy in other words, so only the first few are offered.
    constexpr std::size_t most_offered = 3;
    const Diagnosis neighbours = neighbours_of(request.policy.file());
    candidates.insert(candidates.begin(), neighbours.begin(), neighbours.end());
    Diagnosis found = sift(log, candidates, leniency);

    std::erase_if(found, [&log](const Explanation& one) {
      return one.policy.file() && allows_nearly_anything(log, {one.policy.file(), one.bug});
    });
    found.resize(std::min(found.size(), most_offered));
    return found;
  }
  std::ranges::copy(with_each_known_bug(request.policy.built_in()), std::back_inserter(candidates));
  Diagnosis single_faults = sift(log, candidates, leniency);
  if (!single_faults.empty()) return single_faults;
  return sift(log, fit_scales(log, scalable_bugs(request.policy.built_in()), leniency), leniency);
}

}  // namespace banditcheck

#include <banditcheck/checks/conformance/diagnosis/diagnosis.hpp>
#include <banditcheck/checks/conformance/diagnosis/scale_fit.hpp>
#include <banditcheck/checks/conformance/mutants/mutant.hpp>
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

Suspect policy_suspect(const PolicySpec& policy, const Leniency& leniency, Diagnosis& found) {
  const auto follow = [policy, leniency](const LoggedRound& first) -> Follower {
    const auto judge = judge_for(policy, first, leniency);
    if (!judge) return {};
    return [judge](const LoggedRound& round) {
      const bool is_legal = judge->accept(round.action);
      judge->record(round.action, round.context, round.reward);
      return is_legal;
    };
  };
  return {follow, [policy, &found] { found.policies.push_back(name_of(policy)); }};
}

Suspect bug_suspect(const KnownBug& bug, const DiagnosisRequest& request, Diagnosis& found) {
  const auto follow = [bug, &request](const LoggedRound& first) -> Follower {
    const auto mutant = std::make_shared<Mutant>(request.policy, bug.flaws);
    mutant->start(make_setup(*first.guess, first.horizon));
    return [mutant, free_rounds = request.leniency.warm_start](const LoggedRound& round) mutable {
      mutant->choose();
      const bool fits = free_rounds-- > 0 || mutant->could_choose(round.action);
      mutant->observe(round.action, round.context, round.reward.to_double());
      return fits;
    };
  };
  return {follow, [bug, &found] { found.bugs.push_back(bug); }};
}

/// `form` has scale 1.
Suspect fit_suspect(const PolicySpec& form, const Leniency& leniency,
                    std::vector<PolicySpec>& fitted) {
  const auto fit = std::make_shared<ScaleFit>();
  const auto follow = [=](const LoggedRound& first) -> Follower {
    PolicySpec greedy = form;
    greedy.scale = 0;
    const auto scaled = judge_for(form, first, leniency);
    const auto unscaled = judge_for(greedy, first, leniency);
    return [=](const LoggedRound& round) {
      const Judge::World& world = scaled->worlds().front();
      const bool is_free =
          is_exploring(world.phase) || scaled->history().rounds < leniency.warm_start;
      const bool fits = is_free ? scaled->accept(round.action)
                                : fit->narrow(unscaled->worlds().front().scores, world.scores,
                                              world.phase, round.action);
      scaled->record(round.action, round.context, round.reward);
      unscaled->record(round.action, round.context, round.reward);
      return fits;
    };
  };
  return {follow, [fit, form, &fitted] {
            if (const auto scale = fit->simplest()) fitted.emplace_back(form).scale = *scale;
          }};
}

/// `ucb` and `c-ucb` with every clock and rule for the unseen.
std::vector<PolicySpec> scalable_forms(bool has_contexts) {
  std::vector<PolicySpec> forms;
  for (const Clock clock : {Clock::horizon, Clock::round, Clock::completed}) {
    forms.push_back({.clock = clock});
    forms.push_back({.clock = clock, .unseen = Unseen::first});
    if (has_contexts) forms.push_back({.family = Family::c_ucb, .clock = clock});
  }
  return forms;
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
  Diagnosis found;
  // Another policy may explain the moves even if it would break ties otherwise.
  Leniency leniency = request.leniency;
  leniency.ties_first = false;
  std::vector<PolicySpec> candidates = named_policies(log, request.has_contexts);
  if (request.deviates) {
    std::list<Suspect> suspects;
    for (const PolicySpec& form : scalable_forms(request.has_contexts)) {
      suspects.push_back(fit_suspect(form, leniency, candidates));
    }
    for (const KnownBug& bug : known_bugs(request.policy)) {
      suspects.push_back(bug_suspect(bug, request, found));
    }
    try_suspects(log, std::move(suspects));
  }
  std::list<Suspect> suspects;
  for (auto policy = candidates.begin(); policy != candidates.end(); ++policy) {
    if (*policy == request.policy || std::find(candidates.begin(), policy, *policy) != policy)
      continue;
    suspects.push_back(policy_suspect(*policy, leniency, found));
  }
  try_suspects(log, std::move(suspects));
  return found;
}

}  // namespace banditcheck

#include <banditcheck/checks/conformance/chance_conform.hpp>
#include <banditcheck/checks/conformance/conform.hpp>
#include <banditcheck/checks/conformance/diagnosis/confirmation.hpp>
#include <banditcheck/checks/conformance/search/ruled_out.hpp>
#include <banditcheck/checks/conformance/search/shrink.hpp>
#include <banditcheck/checks/simulation/agent_run.hpp>
#include <banditcheck/checks/text/errors.hpp>

namespace banditcheck {
namespace {

Judgement judgement_of(const SearchResult& result, const Referee& referee) {
  Judgement judgement{.policy = referee.policy,
                      .leniency = referee.leniency,
                      .runs = std::ssize(result.episodes),
                      .rounds = result.rounds(),
                      .judged_rounds = result.rounds(referee.leniency.warm_start),
                      .branches = result.file_branches,
                      .mutants = result.mutants};
  for (const Episode& episode : result.episodes) judgement.open_ties += episode.open_ties;
  if (!referee.policy.file())
    judgement.branches = list_branches(referee.policy.built_in(), result.reached);
  if (result.deviates()) judgement.deviation = result.episodes.back().deviation;
  judgement.breakdown = result.breakdown;
  if (result.ran_out_of_time) {
    judgement.leave_undecided("The time limit ended the search; raise --time-limit.");
  } else if (!judgement.breakdown) {
    judgement.require_judged_rounds();
  }
  if (judgement.deviation || judgement.breakdown) judgement.standing = Standing::fails;
  return judgement;
}

/// A breakdown after the last move counts like any other. It cannot make a deviation worse.
void dismiss_unless_failed(Agent& agent, SearchResult& result) {
  if (result.deviates() || result.breakdown || result.ran_out_of_time) return;
  result.breakdown = guarded([&agent](SearchResult& /*none*/) { dismiss(agent); }).breakdown;
}

void note_what_is_missing(Judgement& judgement, const Domain& domain) {
  const AnyPolicy& policy = judgement.policy;
  const bool is_pooled_only =
      !policy.file() && policy.uses_contexts() && !policy.built_in().is_adaptive();
  if (domain.actions.high == 1 ||
      (domain.contexts.high == 1 && is_pooled_only && !judgement.leniency.ties_first)) {
    judgement.notes.emplace_back(
        "On this domain every action is legal in every round, so this shows only that the program "
        "runs.");
  }
  if (policy.file() ? judgement.mutants && judgement.mutants->survivors.empty()
                    : judgement.branches.unreached.empty())
    return;
  if (judgement.standing == Standing::holds) {
    judgement.notes.emplace_back(
        "No move was illegal, but some mistakes would not have shown. Try a wider domain: "
        "2 actions, 2 contexts and a --horizon of 1e6 are enough. "
        "A shorter --warm-start or a smaller --tolerance may help too.");
  }
  judgement.standing = std::max(judgement.standing, Standing::undecided);
}

void find_witness(const AgentFactory& make_agent, const Referee& referee, const Domain& domain,
                  Conformance& found) {
  const Episode failure = found.witness.back();
  const auto agent = make_agent();
  const Episode again = referee.replay(*agent, failure);
  if (again.deviation) {
    const Episode small = referee.replay(*make_agent(), shrink(*agent, referee, domain, again));
    found.witness = {small.deviation ? small : again};
  } else if (const Episode second = referee.replay(*agent, failure); second.deviation) {
    found.witness = {again, second};
    found.judgement.notes.emplace_back(
        "It passes this run once, and fails it the second time: `start` may not reset everything.");
  } else {
    found.judgement.notes.emplace_back(
        "A fresh copy passes this run alone, so the failure depends on earlier runs or on chance.");
  }
  found.judgement.deviation = found.witness.back().deviation;
}

}  // namespace

Conformance conform(const AgentFactory& make_agent, const Referee& referee, const Domain& domain) {
  if (referee.policy.is_random()) return conform_by_betting(make_agent, referee, domain);
  auto agent = make_agent();
  SearchResult result = search(*agent, referee, domain);
  dismiss_unless_failed(*agent, result);
  agent.reset();

  Conformance found{judgement_of(result, referee)};
  Judgement& judgement = found.judgement;
  if (!referee.policy.file()) {
    const PolicySpec& policy = referee.policy.built_in();
    judgement.branches =
        list_branches(policy, result.reached, ruled_out(policy, domain, referee.leniency));
  }
  note_what_is_missing(judgement, domain);
  if (result.breakdown || result.ran_out_of_time || judgement.judged_rounds == 0) return found;
  const bool deviates = result.deviates();
  // A file may be one of the built-in policies in other words, which is no news.
  if (referee.policy.file() && !deviates) return found;
  if (deviates) found.witness = {result.episodes.back()};
  judgement.study([&] {
    if (deviates) find_witness(make_agent, referee, domain, found);
    judgement.diagnosis =
        diagnose_and_confirm(make_agent, referee, domain, std::move(result.episodes), deviates);
  });
  return found;
}

Conformance conform_on(const AgentFactory& make_agent, const Referee& referee,
                       const std::vector<Episode>& runs, const std::optional<Domain>& domain) {
  if (referee.policy.is_random())
    return {replay_by_betting(make_agent, referee, runs, domain.has_value())};
  auto agent = make_agent();
  SearchResult result = guarded([&](SearchResult& so_far) {
    for (const Episode& run : runs) {
      if (!so_far.deviates()) so_far.episodes.push_back(referee.replay(*agent, run));
    }
  });
  dismiss_unless_failed(*agent, result);
  agent.reset();
  Conformance found{judgement_of(result, referee)};
  if (result.deviates() && domain) {
    const Domain& within = *domain;
    Referee explorer = referee;
    explorer.binary_rewards = within.binary_rewards;
    found.judgement.study([&] {
      found.judgement.diagnosis =
          diagnose_and_confirm(make_agent, explorer, within, result.episodes, true);
    });
  }
  return found;
}

Domain domain_of(const std::vector<Episode>& runs) {
  const auto only = [](auto size) {
    return Range{static_cast<Count>(size), static_cast<Count>(size)};
  };
  const auto is_binary = [](const Episode& run) {
    return std::ranges::all_of(
        run.rounds, [](const Round& round) { return round.reward == 0 || round.reward == 1; });
  };
  const RunSetup& setup = runs.front().setup;
  return {only(setup.actions), only(setup.contexts), only(setup.horizon),
          std::ranges::all_of(runs, is_binary)};
}

}  // namespace banditcheck

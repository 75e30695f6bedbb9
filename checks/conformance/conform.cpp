#include <banditcheck/checks/conformance/conform.hpp>

#include <banditcheck/checks/conformance/explain/confirmation.hpp>
#include <banditcheck/checks/conformance/judge/make_judge.hpp>
#include <banditcheck/checks/conformance/mutants/deriver.hpp>
#include <banditcheck/checks/conformance/search/planner.hpp>
#include <banditcheck/checks/conformance/search/player.hpp>
#include <banditcheck/checks/conformance/search/search.hpp>

#include <fmt/format.h>

#include <utility>

namespace banditcheck {
namespace {

/// A breakdown after the last move counts like any other. It cannot make a deviation worse.
void dismiss_unless_failed(std::unique_ptr<Agent> agent, const Judge& judge, Ending& ending) {
  if (!judge.deviates() && !ending.is_early())
    ending.breakdown = guarded([&agent] { dismiss(*agent); }).breakdown;
}

Judgement judgement_at_end(const Judge& judge, const Ending& ending, const Terms& terms) {
  Judgement judgement = judgement_of(judge, terms);
  if (!ending.is_early()) return judgement;
  judgement.notes.clear();
  judgement.breakdown = ending.breakdown;
  if (ending.breakdown) {
    judgement.standing = Standing::fails;
  } else if (ending.ran_out_of_time) {
    judgement.leave_undecided("The time limit ended the search; raise --time-limit.");
  } else if (!judge.deviates()) {
    judgement.leave_undecided(
        "--max-rounds ended the search. No move was wrong, but what is listed above as never "
        "reached or not excluded is unchecked, and so are larger sizes and longer runs than were "
        "played.");
  }
  return judgement;
}

std::optional<SizesPlayed> sizes_played(const std::vector<Episode>& runs) {
  if (runs.empty()) return {};
  SizesPlayed played{narrowed_to(runs.front().setup, {})};
  const auto stretch = [](Range& range, auto size) {
    range = {std::min(range.low, static_cast<Count>(size)),
             std::max(range.high, static_cast<Count>(size))};
  };
  for (const auto& [setup, rounds, deviation, propensities] : runs) {
    stretch(played.sizes.actions, setup.actions);
    stretch(played.sizes.contexts, setup.contexts);
    stretch(played.sizes.horizon, setup.horizon);
    if (setup.features > 0) stretch(played.sizes.features, setup.features);
    played.has_features = setup.features > 0;
    std::vector<bool> actions(setup.actions);
    std::vector<bool> contexts(setup.contexts);
    for (const Round& round : rounds) actions[round.action] = contexts[round.context] = true;
    played.longest_run = std::max(played.longest_run, std::ssize(rounds));
    played.actions_used = std::max(played.actions_used, std::ranges::count(actions, true));
    played.contexts_used = std::max(played.contexts_used, std::ranges::count(contexts, true));
  }
  return played;
}

/// A pass has to be earned by every branch and against every mutant.
void note_what_is_unshown(const SearchResult& result, const Judge& judge, Judgement& judgement) {
  if (!result.branches || !result.mutants) return;
  judgement.branches = *result.branches;
  judgement.mutants = result.mutants;
  if (judgement.standing != Standing::holds) return;
  if (result.allows_anything)
    judgement.notes.emplace_back(
        "On this domain every action is legal in every round, so this shows only that the program "
        "runs.");
  if (const std::string_view why = judge.progress().why_lost; !why.empty())
    judgement.notes.push_back(fmt::format("Some runs were ended early, since {}.", why));
  for (const std::string& advice : result.advice) judgement.leave_undecided(advice);
  if (result.advice.empty() && !result.mutants->survivors.empty()) {
    judgement.leave_undecided(
        judgement.bets
            ? "No bettor won, but some mistakes would not have shown. Try a wider domain, a "
              "shorter "
              "--warm-start or a larger --alpha."
            : "No move was illegal, but some mistakes would not have shown. Try a wider domain, a "
              "shorter --warm-start or a smaller --tolerance.");
  }
  require_an_excluded_mutant(judgement);
}

void explain_search(const AgentFactory& make_agent, const Terms& terms, const Judge& judge,
                    std::span<const Mutant> mutants, SearchResult result, Conformance& found) {
  Judgement& judgement = found.judgement;
  const bool is_random = terms.policy->is_random;
  judgement.study([&] {
    if (!is_random && judge.deviates()) shrink_witness(make_agent, terms, found);
    const auto telling =
        std::span(result.most_telling).first(judge.deviation() ? 1 : result.most_telling.size());
    if (is_random &&
        (!judge.deviates() || !confirm_on_fresh_runs(make_agent, telling, mutants, terms, found)))
      explain_bets(judge, result.episodes, terms, judgement);
  });
  if (is_random && !judge.deviates()) return;

  // Whatever cut the first study short does so again, and has been noted.
  const bool was_studied = std::exchange(judgement.was_diagnosed, false);
  const std::size_t notes = judgement.notes.size();
  judgement.study([&] {
    diagnose_and_confirm(make_agent, terms, std::move(result.episodes), judge.deviates(),
                         judgement.diagnosis);
  });
  if (!was_studied) judgement.notes.resize(notes);
}

Judgement judge_again(const AgentFactory& make_agent, const Terms& terms,
                      const std::vector<Episode>& runs, Judge& judge,
                      std::vector<Episode>& played) {
  for (const Episode& run : runs)
    require_defined(*terms.policy, exact_guess(run.setup), run.setup.horizon);
  auto agent = make_agent();
  Player player(*agent, terms);
  Ending ending = guarded([&] {
    for (auto run = runs.begin(); run != runs.end() && !judge.deviates(); ++run)
      player.replay(*run, judge);
  });
  dismiss_unless_failed(std::move(agent), judge, ending);
  Judgement judgement = judgement_at_end(judge, ending, terms);
  if (ending.is_early()) return judgement;
  require_whole_runs(judge, judgement);
  played = std::move(player.episodes);
  return judgement;
}

}  // namespace

Conformance conform(const AgentFactory& make_agent, const Terms& terms, const Announcer& announce) {
  require_valid(terms);
  const std::vector<Mutant> mutants = derive_mutants(terms.policy, terms.domain.rewards);
  const auto judge = make_judge(terms, mutants, {}, true);
  auto agent = make_agent();
  SearchResult result = search(*agent, *judge, mutants, terms);
  dismiss_unless_failed(std::move(agent), *judge, result.ending);

  Conformance found{judgement_at_end(*judge, result.ending, terms)};
  Judgement& judgement = found.judgement;
  judgement.played = sizes_played(result.episodes);
  note_what_is_unshown(result, *judge, judgement);
  if (result.ending.is_early()) return found;
  if (judge->deviates() && !terms.policy->is_random) found.witness = {result.episodes.back()};
  if (!terms.explains) {
    found.runs = std::move(result.episodes);
  } else if (judgement.judged_rounds > 0) {
    if (announce && judge->deviates()) announce(judgement);
    explain_search(make_agent, terms, *judge, mutants, std::move(result), found);
  }
  return found;
}

Judgement conform_again(const AgentFactory& make_agent, const Terms& terms,
                        const std::vector<Episode>& runs, const Announcer& announce) {
  const std::vector<Mutant> mutants = terms.policy->is_random
                                          ? derive_mutants(terms.policy, terms.domain.rewards)
                                          : std::vector<Mutant>();
  const auto judge = make_judge(terms, mutants);
  std::vector<Episode> played;
  Judgement judgement = judge_again(make_agent, terms, runs, *judge, played);
  if (!terms.explains || played.empty()) return judgement;
  if (announce && judge->deviates()) announce(judgement);
  judgement.study([&] {
    explain_bets(*judge, played, terms, judgement);
    if (judge->deviates())
      diagnose_and_confirm(make_agent, terms, played, true, judgement.diagnosis);
  });
  return judgement;
}

Judgement conform_on(const AgentFactory& make_agent, const Terms& terms,
                     const std::vector<Episode>& runs) {
  std::vector<Episode> played;
  return judge_again(make_agent, terms, runs, *make_judge(terms), played);
}

Domain domain_of(const std::vector<Episode>& runs) {
  const auto is_binary = [](const Episode& run) {
    return std::ranges::all_of(run.rounds, [ends = run.setup.rewards](const Round& round) {
      return round.reward == ends.low || round.reward == ends.high;
    });
  };
  return narrowed_to(runs.front().setup, {.binary_rewards = std::ranges::all_of(runs, is_binary)});
}

}  // namespace banditcheck

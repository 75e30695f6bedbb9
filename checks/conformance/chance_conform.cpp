#include <banditcheck/checks/agents/contract.hpp>
#include <banditcheck/checks/conformance/chance/chance_search.hpp>
#include <banditcheck/checks/conformance/chance_conform.hpp>
#include <banditcheck/checks/conformance/chance_judgement.hpp>
#include <banditcheck/checks/conformance/search/search.hpp>

namespace banditcheck {
namespace {

void note_early_end(const SearchResult& ending, Judgement& judgement) {
  judgement.breakdown = ending.breakdown;
  if (!ending.breakdown && !ending.ran_out_of_time) return;
  judgement.mutants.reset();
  judgement.notes.clear();
  if (ending.breakdown) {
    judgement.standing = Standing::fails;
  } else {
    judgement.leave_undecided("The time limit ended the search; raise --time-limit.");
  }
}

void note_what_is_unshown(const ChanceJudge& judge, Judgement& judgement) {
  if (judgement.standing != Standing::holds) return;
  if (judgement.mutants && !judgement.mutants->survivors.empty()) {
    judgement.leave_undecided(
        "No bettor won, but some mistakes would not have shown. Try a wider domain, a shorter "
        "--warm-start or a larger --alpha.");
  } else if (!judge.progress().has_reached_last_phase) {
    judgement.leave_undecided("No run was long enough to reach the last phase.");
  }
}

/// Gives a fresh agent and a fresh judge one trial, as often as it takes. If it deviates again,
/// those runs become the witness, and what they show is reported.
bool confirm(const ChanceTrial& trial, std::uint64_t stream, const AgentFactory& make_agent,
             const ChanceMutants& mutants, const Referee& referee, Conformance& found) {
  const auto agent = make_agent();
  TrialPlayer player(*agent, referee, stream);
  player.drops_lists = true;
  ChanceJudge judge({{referee.policy.file()}}, mutants.mutants, referee);
  const auto actions = static_cast<Count>(trial.setup.actions);
  player.play(trial, std::min<Count>(150'000, 1'500'000 / actions), &judge);
  if (!judge.deviates()) return false;

  found = {judgement_of(judge, mutants, referee), player.episodes};
  found.judgement.notes.emplace_back(
      "These are fresh runs of one setup, which confirmed what a wider search had found.");
  // An explanation has to fit more moves than it took to refute the definition.
  player.play(trial, std::min<Count>(15'000, 60'000 / actions), nullptr);
  explain_chances(judge, mutants, player.episodes, referee, found.judgement);
  return true;
}

}  // namespace

Conformance conform_by_betting(const AgentFactory& make_agent, const Referee& referee,
                               const Domain& domain) {
  const ChanceMutants mutants = mutants_for(referee);
  ChanceJudge judge({{referee.policy.file()}}, mutants.mutants, referee);
  auto agent = make_agent();
  TrialPlayer player(*agent, referee, 0);
  ChanceSearch search(player, judge, mutants, referee, domain);
  std::optional<MutantTally> tally;
  const SearchResult ending = guarded([&](SearchResult& /*none*/) {
    tally = search.run();
    if (tally) dismiss(*agent);
  });
  agent.reset();

  Conformance found{judgement_of(judge, mutants, referee, tally)};
  note_early_end(ending, found.judgement);
  note_what_is_unshown(judge, found.judgement);
  if (ending.breakdown || ending.ran_out_of_time || !referee.explains) return found;
  found.judgement.study([&] {
    if (judge.deviates()) {
      std::uint64_t stream = 0;
      for (const ChanceTrial& trial : search.most_telling(judge.deviation() ? 1 : 3)) {
        if (confirm(trial, ++stream, make_agent, mutants, referee, found)) return;
      }
      found.judgement.notes.emplace_back(
          "A trace of fresh runs with one setup did not show this again, so nothing is saved. The "
          "same --seed repeats the search.");
    }
    explain_chances(judge, mutants, player.episodes, referee, found.judgement);
  });
  return found;
}

Judgement replay_by_betting(const AgentFactory& make_agent, const Referee& referee,
                            const std::vector<Episode>& runs, bool has_mutants) {
  const ChanceMutants mutants = has_mutants ? mutants_for(referee) : ChanceMutants();
  ChanceJudge judge({{referee.policy.file()}}, mutants.mutants, referee);
  const auto agent = make_agent();
  TrialPlayer player(*agent, referee, 0);
  const SearchResult ending = guarded([&](SearchResult& /*none*/) {
    for (const Episode& run : runs) {
      if (!judge.deviates()) player.replay(run, judge);
    }
    if (!judge.deviates()) dismiss(*agent);
  });
  Judgement judgement = judgement_of(judge, mutants, referee);
  note_early_end(ending, judgement);
  if (has_mutants && !ending.breakdown && !ending.ran_out_of_time)
    judgement.study([&] { explain_chances(judge, mutants, player.episodes, referee, judgement); });
  return judgement;
}

}  // namespace banditcheck

#include <banditcheck/checks/conformance/witness.hpp>

#include <banditcheck/checks/conformance/judge/make_judge.hpp>
#include <banditcheck/checks/conformance/search/player.hpp>
#include <banditcheck/checks/conformance/search/shrink.hpp>

namespace banditcheck {

void shrink_witness(const AgentFactory& make_agent, const Terms& terms, Conformance& found) {
  const Episode failure = found.witness.back();
  const auto agent = make_agent();
  const Episode again = replay_alone(*agent, terms, failure);
  if (again.deviation) {
    const Episode small = replay_alone(*make_agent(), terms, shrink(*agent, terms, again));
    found.witness = {small.deviation ? small : again};
  } else if (const Episode second = replay_alone(*agent, terms, failure); second.deviation) {
    found.witness = {again, second};
    found.judgement.notes.emplace_back(
        "It passes this run once, and fails it the second time: `start` may not reset everything.");
  } else {
    found.judgement.notes.emplace_back(
        "A fresh copy passes this run alone, so the failure depends on earlier runs or on chance.");
  }
  found.judgement.deviation = found.witness.back().deviation;
}

bool confirm_on_fresh_runs(const AgentFactory& make_agent, std::span<const Scenario> scenarios,
                           std::span<const Mutant> mutants, const Terms& terms,
                           Conformance& found) {
  std::uint64_t number = 0;
  for (Scenario scenario : scenarios) {
    scenario.seed.reset();
    const auto agent = make_agent();
    Player player(*agent, terms, ++number);
    player.drops_lists = true;
    const auto judge = make_judge(terms, mutants);
    const auto actions = static_cast<Count>(scenario.actions());
    player.repeat(scenario, std::min<Count>(150'000, 1'500'000 / actions), judge.get());
    if (!judge->deviates()) continue;
    found = {judgement_of(*judge, terms), player.episodes};
    found.judgement.notes.emplace_back(
        "These are fresh runs of one setup, which confirmed what a wider search had found.");
    // Ranges and patterns need more moves than it took to refute the definition.
    player.repeat(scenario, std::min<Count>(15'000, 60'000 / actions), nullptr);
    explain_bets(*judge, player.episodes, terms, found.judgement);
    return true;
  }
  found.judgement.notes.emplace_back(
      "A trace of fresh runs with one setup did not show this again, so nothing is saved. The same "
      "--seed repeats the search.");
  return false;
}

}  // namespace banditcheck

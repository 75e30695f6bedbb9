#include <banditcheck/checks/conformance/explain/fresh_bets.hpp>

#include <algorithm>
#include <functional>

namespace banditcheck {
namespace {

/// Returns false if `is_enough` stopped it, or a move was wrong by itself.
bool judge_runs(const Episodes& runs, BettingJudge& judge, const Terms& terms,
                const std::function<bool()>& is_enough) {
  for (std::size_t run = 0; run < runs.size(); ++run) {
    terms.require_time();
    judge.open(run, runs[run].setup);
    for (const Round& round : runs[run].rounds) {
      if (!judge.judge(run, round) || is_enough()) return false;
    }
    judge.close(run);
  }
  return true;
}

}  // namespace

bool withstands(const Explanation& suspect, std::span<const Mutant> others, Episodes runs,
                const Terms& terms) {
  Terms own = suspect.under(terms);
  own.leniency = {std::max(own.leniency.tolerance, Leniency().tolerance), false,
                  own.leniency.warm_start};
  for (Episode& run : runs) run.setup = suspect.behaviour.start(run.setup).setup();
  BettingJudge judge(own, {}, {own.policy, 0}, others, suspect.behaviour.slip);
  try {
    return judge_runs(runs, judge, own, [&judge] { return judge.deviates(); }) &&
           judge.progress().judged_rounds > judge.progress().close_rounds;
  } catch (const std::invalid_argument&) {
    return false;  // One of its formulas has no value.
  }
}

Strings patterns_in(const Episodes& runs, const Terms& terms, const Naming& naming) {
  constexpr double overwhelming_wealth = 1e100;
  BettingJudge judge(terms, naming, {terms.policy, 0}, {});
  judge_runs(runs, judge, terms, [&judge] { return judge.wealth() > overwhelming_wealth; });
  return judge.findings();
}

}  // namespace banditcheck

#include <fmt/core.h>
#include <banditcheck/checks/agents/contract.hpp>
#include <banditcheck/checks/conformance/chance_audit.hpp>
#include <banditcheck/checks/conformance/chance_judgement.hpp>
#include <unordered_map>

namespace banditcheck {
namespace {

/// The first rounds of a log, which is all that explanations and ranges are fitted to.
class LogOpening {
 public:
  void add(const LoggedRound& logged, const RunSetup& setup, const Round& round) {
    if (room_ <= 0) return;
    const auto [place, is_new] = places_.try_emplace(logged.run, runs.size());
    if (is_new) {
      runs.push_back({setup});
      room_ -= static_cast<Count>(setup.actions * (1 + setup.contexts / 4));
    }
    runs[place->second].rounds.push_back(round);
    --room_;
  }

  std::vector<Episode> runs;

 private:
  std::unordered_map<std::size_t, std::size_t> places_;
  Count room_ = 300'000;
};

}  // namespace

Judgement audit_by_betting(const TraceLog& trace, const Referee& referee) {
  require_marginals(trace.guess());
  const ChanceMutants mutants = mutants_for(referee);
  ChanceJudge judge({{referee.policy.file()}}, mutants.mutants, referee, trace.action_labels());
  RunSetup setup = make_setup(trace.guess(), 1);
  LogOpening opening;
  std::string place;
  // The whole file is read even after a deviation, since bad input outranks it.
  const bool read_all = trace.visit([&](const LoggedRound& logged) {
    const Round round{logged.action, logged.context, logged.reward.to_double()};
    setup.horizon = logged.horizon;
    opening.add(logged, setup, round);
    if (judge.deviates()) return true;
    if (!judge.is_open(logged.run)) judge.open(logged.run, setup);
    judge.judge(logged.run, round, {logged.propensity});
    if (logged.ends_run) judge.close(logged.run);
    if (judge.deviates()) place = trace.place_of(logged.line, logged.run);
    return true;
  });

  Judgement judgement = judgement_of(judge, mutants, referee);
  if (judge.deviates())
    judgement.notes.push_back(
        fmt::format("{} {}.", judge.deviation() ? "That is" : "The bettors had won by", place));
  if (read_all) {
    judgement.study([&] { explain_chances(judge, mutants, opening.runs, referee, judgement); });
  } else {
    judgement.leave_undecided("The time limit ended the audit; raise --time-limit.");
  }
  return judgement;
}

}  // namespace banditcheck

#include <algorithm>
#include <banditcheck/checks/agents/contract.hpp>
#include <banditcheck/checks/conformance/audit.hpp>
#include <banditcheck/checks/conformance/judging/file_coverage.hpp>
#include <banditcheck/checks/text/errors.hpp>
#include <banditcheck/reference/policy.hpp>
#include <limits>

#include <unordered_map>

namespace banditcheck {
namespace {

/// Judges rounds as they come, and keeps the deviation that is first in the file.
class Auditor {
 public:
  Auditor(const TraceLog& trace, const AnyPolicy& policy, const Leniency& leniency)
      : trace_(trace),
        make_judge_(judges_for(policy, trace.guess(), leniency)),
        judgement_{policy, leniency} {
    if (policy.file()) file_coverage_.emplace(policy.file());
  }

  void add(const LoggedRound& round) {
    if (round.row < failure_.row) judge(round);
    if (round.ends_run) open_runs_.erase(round.run);
  }

  Judgement conclude() {
    judgement_.branches =
        file_coverage_ ? BranchLists{file_coverage_->names(true), file_coverage_->names(false), {}}
                       : list_branches(judgement_.policy.built_in(), reached_);
    // Rounds that were judged out of turn may lie past the deviation.
    judgement_.runs =
        std::ranges::count_if(first_rows_, [this](Count row) { return row <= failure_.row; });
    if (!judgement_.deviation) return judgement_;
    judgement_.judged_rounds -= judgement_.rounds - failure_.row;
    judgement_.judged_rounds = std::max<Count>(1, judgement_.judged_rounds);
    judgement_.rounds = failure_.row;
    judgement_.standing = Standing::fails;
    judgement_.notes.push_back(
        fmt::format("That is {}.", trace_.place_of(failure_.line, failure_.run)));
    return judgement_;
  }

 private:
  struct OpenRun {
    std::unique_ptr<RunJudge> judge;
    CoverageMeter meter = {};
    /// For the coverage of a policy file.
    std::unique_ptr<FloatRun> in_doubles = {};
  };

  struct Place {
    Count row = std::numeric_limits<Count>::max();
    Count line = 0;
    std::size_t run = 0;
  };

  void note_branches(OpenRun& run, const LoggedRound& round) {
    if (!file_coverage_) return run.meter.watch(dynamic_cast<const Judge&>(*run.judge), reached_);
    if (!run.in_doubles)
      run.in_doubles = std::make_unique<FloatRun>(judgement_.policy.file(),
                                                  make_setup(*round.guess, round.horizon));
    file_coverage_->advance(*run.in_doubles, run.judge->rounds() >= judgement_.leniency.warm_start);
    run.in_doubles->record(round.action, round.context, round.reward.to_double());
  }

  void judge(const LoggedRound& round) {
    auto open = open_runs_.find(round.run);
    if (open == open_runs_.end()) {
      open = open_runs_.emplace(round.run, OpenRun{make_judge_(round.horizon)}).first;
      first_rows_.push_back(round.row);
    }
    RunJudge& judge = *open->second.judge;
    ++judgement_.rounds;
    if (judge.rounds() >= judgement_.leniency.warm_start) ++judgement_.judged_rounds;
    if (judge.accept(round.action)) {
      note_branches(open->second, round);
      judge.record(round.action, round.context, round.reward);
      if (round.ends_run) judgement_.open_ties += judge.open_ties();
    } else {
      judgement_.deviation =
          judge.explain(round.action, trace_.action_labels(), trace_.context_labels());
      failure_ = {round.row, round.line, round.run};
    }
  }

  const TraceLog& trace_;
  JudgeFactory make_judge_;
  Judgement judgement_;
  std::unordered_map<std::size_t, OpenRun> open_runs_;
  std::vector<Count> first_rows_;
  Place failure_;
  Branches reached_;
  std::optional<FileCoverage> file_coverage_;
};

}  // namespace

Judgement audit(const TraceLog& trace, const AnyPolicy& policy, const Leniency& leniency) {
  Auditor auditor(trace, policy, leniency);
  const bool read_all = trace.visit([&auditor](const LoggedRound& round) {
    auditor.add(round);
    return true;
  });
  Judgement judgement = auditor.conclude();
  if (read_all) {
    judgement.require_judged_rounds();
  } else {
    judgement.leave_undecided("The time limit ended the audit; raise --time-limit.");
  }

  bool studied_all = read_all && judgement.judged_rounds > 0;
  const Log log = [&](const auto& visit) { studied_all = studied_all && trace.visit(visit); };
  Diagnosis diagnosis =
      diagnose(log, {policy, leniency, trace.has_contexts(), judgement.deviation.has_value()});
  if (studied_all) judgement.diagnosis = std::move(diagnosis);
  judgement.was_diagnosed = studied_all;
  return judgement;
}

}  // namespace banditcheck

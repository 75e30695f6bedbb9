#include <banditcheck/checks/conformance/audit.hpp>
#include <banditcheck/checks/conformance/explain/restatements.hpp>

#include <banditcheck/checks/conformance/explain/diagnosis.hpp>
#include <banditcheck/checks/conformance/judge/betting_judge.hpp>
#include <banditcheck/checks/conformance/judge/make_judge.hpp>
#include <banditcheck/checks/conformance/mutants/deriver.hpp>
#include <banditcheck/checks/conformance/runs/opening.hpp>

#include <fmt/format.h>

namespace banditcheck {
namespace {

/// Judges rounds as they come, and keeps the deviation that is first in the file. Bets are settled
/// in the order in which rounds come.
class Auditor {
 public:
  Auditor(const AuditedLog& trace, const Terms& terms)
      : trace_(trace),
        terms_(terms),
        mutants_(terms.policy->is_random ? derive_mutants(terms.policy, terms.domain.rewards)
                                         : std::vector<Mutant>()),
        judge_(make_judge(terms, mutants_, {trace.action_labels(), trace.context_labels()})),
        setup_(make_setup(trace.guess(), 1)) {
    if (auto* const bettor = dynamic_cast<BettingJudge*>(judge_.get()))
      bettor->allow_rounded_chances(trace.chance_rounding());
  }

  [[nodiscard]] const Judge& judge() const { return *judge_; }

  void add(const LoggedRound& logged) {
    const bool is_settled = terms_.policy->is_random && judge_->deviates();
    if (logged.row < failure_.row && !is_settled) weigh(logged);
    if (logged.ends_run) judge_->close(logged.run);
  }

  [[nodiscard]] Judgement conclude() const {
    Judgement judgement = judgement_of(*judge_, terms_);
    if (!judge_->deviates()) return judgement;
    judgement.notes.push_back(
        fmt::format("{} {}.", judge_->deviation() ? "That is" : "The bettors had won by",
                    trace_.place_of(failure_.line, failure_.run)));
    if (terms_.policy->is_random) return judgement;
    // Rounds that were judged out of turn may lie past the deviation.
    judgement.runs =
        std::ranges::count_if(first_rows_, [this](Count row) { return row <= failure_.row; });
    judgement.judged_rounds =
        std::max<Count>(1, judgement.judged_rounds - (judgement.rounds - failure_.row));
    judgement.rounds = failure_.row;
    return judgement;
  }

 private:
  struct Place {
    Count row = std::numeric_limits<Count>::max();
    Count line = 0;
    std::size_t run = 0;
  };

  void weigh(const LoggedRound& logged) {
    if (!judge_->is_open(logged.run)) {
      setup_.horizon = logged.horizon;
      setup_.rewards = logged.rewards;
      setup_.features = logged.features ? logged.features->size : 0;
      judge_->open(logged.run, setup_, logged.guess);
      first_rows_.push_back(logged.row);
    }
    const Round round = logged.in_doubles();
    const bool is_legal = judge_->judge(logged.run, round, {logged.propensity}, &logged.reward);
    if (!is_legal || (terms_.policy->is_random && judge_->deviates()))
      failure_ = {logged.row, logged.line, logged.run};
  }

  const AuditedLog& trace_;
  const Terms& terms_;
  std::vector<Mutant> mutants_;
  std::unique_ptr<Judge> judge_;
  RunSetup setup_;
  std::vector<Count> first_rows_;
  Place failure_;
};

Judgement ended_by_time_limit(Judgement judgement) {
  if (judgement.judged_rounds == 0) judgement.notes.clear();
  judgement.leave_undecided("The time limit ended the audit; raise --time-limit.");
  return judgement;
}

}  // namespace

Log log_of(const AuditedLog& trace) {
  return [&trace](const auto& visit) {
    if (!trace.visit(visit)) throw OutOfTime();
  };
}

Judgement audit(const AuditedLog& trace, const Terms& terms, const Announcer& announce) {
  if (trace.guess().empty()) return ended_by_time_limit({terms.policy, terms.leniency});
  const CompiledPolicy& policy = *terms.policy;
  require_defined(policy, trace.guess(), 1);
  Auditor auditor(trace, terms);
  const bool read_all = trace.visit([&auditor](const LoggedRound& round) {
    auditor.add(round);
    return true;
  });
  const Judge& judge = auditor.judge();
  Judgement judgement = auditor.conclude();
  if (!read_all) return ended_by_time_limit(judgement);
  const bool has_choices = std::ranges::any_of(
      policy.phases, [](const CompiledPhase& phase) { return phase.rule != Rule::play; });
  if (judgement.standing == Standing::holds && has_choices && !judge.progress().has_judged_a_choice)
    judgement.leave_undecided(
        policy.lateness().is_late()
            ? "No move by the policy's own rule came after an outcome was learned. Check --batch, "
              "and that the column learned holds rounds, not times; or else longer runs are needed."
            : "Every round that was judged lies in a `play` phase, so the policy's own rule was "
              "never tried. Longer runs are needed.");
  require_whole_runs(judge, judgement);
  if (judgement.judged_rounds == 0 || !terms.explains) return judgement;
  if (announce && judge.deviates()) announce(judgement);
  const Log log = log_of(trace);
  const DiagnosisRequest request{.terms = terms,
                                 .has_contexts = trace.suits_pooling(),
                                 .deviates = judge.deviates(),
                                 .chance_rounding = trace.chance_rounding()};
  judgement.study([&] {
    if (policy.is_random) explain_bets(judge, opening_of(log), terms, judgement);
    if (!policy.is_random || judge.deviates())
      judgement.diagnosis = without_restatements(diagnose(log, request), terms);
  });
  return judgement;
}

}  // namespace banditcheck

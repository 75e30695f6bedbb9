#pragma once

#include <banditcheck/checks/conformance/chance/certainties.hpp>
#include <banditcheck/checks/conformance/chance/pattern_bets.hpp>
#include <banditcheck/checks/conformance/chance/rival_bets.hpp>
#include <banditcheck/checks/conformance/chance/stated_chances.hpp>
#include <banditcheck/checks/conformance/judging/file_coverage.hpp>
#include <unordered_map>

namespace banditcheck {

/// Judges the moves of a randomised policy, over any number of runs, which may be interleaved. What
/// it finds depends only on the rounds, in their order, and on the referee's leniency, alpha and
/// seed. So an audit of saved runs repeats it exactly.
class ChanceJudge {
 public:
  /// `mutants` must outlive it.
  ChanceJudge(ChancePolicy definition, std::span<const ChancePolicy> mutants,
              const Referee& referee, Labels actions = {});

  [[nodiscard]] bool is_open(std::size_t run) const { return runs_.contains(run); }
  void open(std::size_t run, const RunSetup& setup);
  /// It must not be called once there is a `deviation`. Throws `std::invalid_argument` if a formula
  /// of the definition has no value.
  void judge(std::size_t number, const Round& round, const StatedChances& stated = {});
  void close(std::size_t run) { runs_.erase(run); }

  /// Of all the bettors against the definition, who were given 1 between them.
  [[nodiscard]] double wealth() const {
    return (patterns_.wealth() + rivals_.wealth() + statements_.wealth()) / 3;
  }
  [[nodiscard]] bool deviates() const { return deviation_ || wealth() * alpha_ >= 1; }
  /// A move or a stated chance that is wrong by itself.
  [[nodiscard]] const std::optional<Deviation>& deviation() const { return deviation_; }
  [[nodiscard]] Strings findings() const;
  [[nodiscard]] const Labels& action_labels() const { return actions_; }

  [[nodiscard]] RivalBets& rivals() { return rivals_; }
  [[nodiscard]] const RivalBets& rivals() const { return rivals_; }
  [[nodiscard]] const FileCoverage& coverage() const { return coverage_; }

  struct Progress {
    Count runs = 0;
    Count rounds = 0;
    Count judged_rounds = 0;
    /// Not judged, because of a close decision.
    Count close_rounds = 0;
    bool has_reached_last_phase = false;
  };
  [[nodiscard]] const Progress& progress() const { return progress_; }

 private:
  struct OpenRun {
    ChanceRun definition;
    RivalBets::Followers followers;
    RecentMoves recent = {};
    /// After a close decision that lasts, the program's state is not known.
    bool is_lost = false;
  };

  void advance(OpenRun& run, bool is_judged);
  void weigh(std::size_t number, OpenRun& run, const Round& round, const StatedChances& stated);
  void check_at_once(ChanceRun& definition, Action move, const StatedChances& stated);

  ChancePolicy definition_;
  double alpha_;
  double tolerance_;
  Count warm_start_;
  Labels actions_;
  LawFinder finder_;
  CloseDecisions close_decisions_;
  PatternBets patterns_;
  RivalBets rivals_;
  StatementBets statements_;
  FileCoverage coverage_;
  std::unordered_map<std::size_t, OpenRun> runs_;
  Progress progress_;
  std::optional<Deviation> deviation_;
};

}  // namespace banditcheck

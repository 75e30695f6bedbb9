#pragma once

#include <banditcheck/checks/conformance/judge/coverage.hpp>
#include <banditcheck/checks/conformance/judge/deviation_text.hpp>
#include <banditcheck/checks/conformance/runs/ways_maker.hpp>

#include <unordered_map>

namespace banditcheck {

/// Judges moves against a policy, over any number of runs, which may be interleaved. What it finds
/// depends only on the rounds, in their order, and on the terms. So an audit of saved runs repeats
/// it exactly.
///
/// Its methods throw `std::invalid_argument` if a formula of the definition has no value.
class Judge {
 public:
  struct Progress {
    Count runs = 0;
    Count rounds = 0;
    Count judged_rounds = 0;
    /// Past the warm start, but not judged, because correct programs could differ too much.
    Count close_rounds = 0;
    /// Why the first run was given up, if any was.
    std::string_view why_lost = {};
    /// Whether in some round every index was smaller than the tolerance.
    bool has_drowned = false;
    /// Comparisons that the full precision left open, and that were taken for ties.
    Count open_ties = 0;
    /// Whether a move was judged in a phase whose rule is not `play`.
    bool has_judged_a_choice = false;
  };

  Judge(const Terms& terms, Naming naming, Coverage coverage);
  Judge(const Judge&) = delete;
  Judge& operator=(const Judge&) = delete;
  virtual ~Judge() = default;

  [[nodiscard]] bool is_open(std::size_t run) const { return runs_.contains(run); }
  /// `guess` is null if the setup holds it exactly. Runs may share one.
  void open(std::size_t run, const RunSetup& setup, const std::shared_ptr<const Table>& guess = {});
  /// Returns false if the move is wrong by itself. That is then the `deviation`, and the run must
  /// be given no more rounds. `exact_reward` is null if the round holds it exactly.
  bool judge(std::size_t run, const Round& round, const StatedChances& stated = {},
             const Rational* exact_reward = nullptr);
  /// Whether no later round of the run can be judged.
  [[nodiscard]] bool has_lost(std::size_t run) const { return is_lost(runs_.at(run).ways); }
  void close(std::size_t run);

  [[nodiscard]] virtual bool deviates() const { return deviation_.has_value(); }
  /// How strongly the moves speak against the definition, from 1 up, short of a deviation.
  [[nodiscard]] virtual double suspicion() const { return 1; }
  /// The latest.
  [[nodiscard]] const std::optional<Deviation>& deviation() const { return deviation_; }
  [[nodiscard]] const Progress& progress() const { return progress_; }
  [[nodiscard]] const Coverage& coverage() const { return coverage_; }
  [[nodiscard]] const Naming& naming() const { return naming_; }

 protected:
  enum class Finding : std::uint8_t { legal, wrong, unknown };

  [[nodiscard]] virtual bool is_lost(const Ways& ways) const { return ways.is_lost(); }
  /// Judges one move past the warm start, and drops the ways that forbid it. If it is wrong, this
  /// sets `deviation_`.
  virtual Finding weigh(std::size_t run, Ways& ways, const Round& round,
                        const StatedChances& stated) = 0;
  virtual void note_opened(std::size_t /*run*/, const RunSetup& /*setup*/) {}
  virtual void note_recorded(std::size_t /*run*/, const Round& /*round*/) {}
  virtual void note_closed(std::size_t /*run*/) {}

  Terms terms_;
  double tolerance_;
  std::optional<Deviation> deviation_;

 private:
  struct OpenRun {
    Ways ways;
    Coverage::Sightings sightings = {};
  };

  Naming naming_;
  Coverage coverage_;
  WaysMaker make_ways_;
  std::unordered_map<std::size_t, OpenRun> runs_;
  Progress progress_;
};

}  // namespace banditcheck

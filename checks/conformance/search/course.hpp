#pragma once

#include <banditcheck/checks/conformance/mutants/mutant.hpp>
#include <banditcheck/checks/conformance/runs/episode.hpp>
#include <banditcheck/checks/conformance/runs/terms.hpp>
#include <banditcheck/checks/decisions/ways.hpp>

namespace banditcheck {

/// A history of a deterministic policy, with the moves that it forbids at each stop on the way.
class Course {
 public:
  /// The tie rules, of taking the first and taking the last, as bits.
  using TieRules = unsigned;
  static constexpr TieRules first_of_ties = 1;
  static constexpr TieRules last_of_ties = 2;
  static constexpr TieRules both_tie_rules = 3;

  /// If it `is_played`, its moves are a program's, and rule out the ways that forbid them.
  /// Otherwise a mutant is free to have taken any side of a close decision.
  Course(const RunSetup& setup, const Terms& terms, bool is_played);
  Course(const Episode& episode, const Terms& terms, bool is_played);

  /// Adds a stop, and what happens before the next. Returns false if the history cannot go on.
  bool add(std::span<const FloatRun::Pulls> pulls, Count rounds);
  /// Frees what only `add` needs.
  void close() { ways_.reset(); }

  /// The tie rules under which it exposes the mutant: the mutant's move is forbidden somewhere, or
  /// a move that was played is not one of its own. It looks no further once it has all of `wanted`.
  [[nodiscard]] TieRules exposes(const Mutant& mutant, TieRules wanted) const;
  [[nodiscard]] Count stops() const { return std::ssize(stops_); }
  [[nodiscard]] bool has_left_play() const { return has_left_play_; }
  [[nodiscard]] bool forbids_any() const { return std::ranges::count(is_forbidden_, true) > 0; }

 private:
  struct Stop {
    /// Its pulls begin where those of the stop before end.
    std::size_t end_of_pulls;
    /// 0 for a single round that is kept whole, as the next of `rounds_`.
    Count rounds;
    bool is_judged;
    /// The habit there, since a mutant may number its phases otherwise.
    bool takes_turns;
  };

  /// Notes the moves that are forbidden at the next stop, and then calls `go_on`.
  template <class GoOn>
  bool stop(Action played, Count rounds, const GoOn& go_on);
  /// The tie rules under which the run's move is forbidden, at the stop whose moves begin there.
  [[nodiscard]] TieRules forbidden_rules(FloatRun& run, std::size_t first_move,
                                         bool takes_turns) const;

  RunSetup setup_;
  double tolerance_;
  Count warm_start_;
  bool is_played_;
  Habits habits_;
  bool has_left_play_ = false;
  double nearness_;
  std::unique_ptr<Ways> ways_;
  std::vector<Stop> stops_;
  std::vector<FloatRun::Pulls> pulls_;
  std::vector<Round> rounds_;
  /// By stop and action.
  std::vector<bool> is_forbidden_;
  std::vector<Action> legal_;
};

}  // namespace banditcheck

#pragma once

#include <banditcheck/checks/conformance/bets/duel.hpp>
#include <banditcheck/checks/conformance/bets/law_finder.hpp>
#include <banditcheck/checks/conformance/runs/episode.hpp>

namespace banditcheck {

/// Bets both ways between the definition and each of its mutants: on the mutant, to catch a program
/// that is like it, and against it, to exclude it.
class RivalBets {
 public:
  /// One run of one mutant.
  struct Follower {
    std::size_t mutant;
    Rival policy;
    /// Forecasts by draws are costly, so rounds are skipped while they show no difference.
    Count rest = 0;
    Count next_bet = 0;
    /// Its phase less the definition's. A change in that ends a rest.
    std::size_t phases_ahead = 0;
  };
  using Followers = std::vector<Follower>;

  /// `mutants` must outlive it.
  RivalBets(std::span<const Mutant> mutants, double alpha);

  /// For each mutant that is not yet excluded.
  [[nodiscard]] Followers follow(const RunSetup& setup) const;
  /// The definition's forecast and reference must be ready.
  void bet(Followers& followers, const FloatRun::Memory& now, const NextMove& definition,
           LawFinder& finder, const Round& round);
  void record(Followers& followers, const Round& round) const;

  [[nodiscard]] std::span<const Mutant> mutants() const { return mutants_; }
  [[nodiscard]] double wealth() const { return on_mutants_.total(); }
  [[nodiscard]] double wealth_on(std::size_t mutant) const;
  [[nodiscard]] bool is_excluded(std::size_t mutant, TieRule rule) const;
  /// Under every tie rule.
  [[nodiscard]] bool is_excluded(std::size_t mutant) const;

  /// How closely mutants are followed. Until a search has sorted out those that never differ, they
  /// would take most of its time.
  struct Attention {
    /// So many rounds of each run.
    Count rounds = std::numeric_limits<Count>::max();
    bool may_rest = true;
    /// For each forecast.
    std::size_t draws = 32;
  };
  Attention attention;

  /// From now on, a move that falls this far short of a mutant's best excludes it. That is not for
  /// a log, whose pass must show that it was long enough for bets.
  void refute_beyond(double shortfall) { refuting_shortfall_ = shortfall; }
  /// Stops following it.
  void retire(std::size_t mutant) { is_retired_[mutant] = true; }

 private:
  static std::size_t team_of(std::size_t mutant, TieRule rule) {
    return mutant * tie_rules.size() + static_cast<std::size_t>(rule);
  }
  double bet_on(Follower& follower, const NextMove& definition, LawFinder& finder, Action move);

  std::span<const Mutant> mutants_;
  double alpha_;
  std::optional<double> refuting_shortfall_;
  Purse on_mutants_;
  /// By mutant and tie rule. Betting stops once it has won.
  std::vector<Purse> against_;
  /// By mutant: whether a move was made that it never would, under any tie rule.
  std::vector<bool> is_refuted_;
  std::vector<bool> is_retired_;
  Duel duel_;
};

}  // namespace banditcheck

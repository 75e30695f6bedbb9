#pragma once

#include <algorithm>
#include <array>
#include <banditcheck/checks/numeric/interval.hpp>
#include <banditcheck/checks/simulation/agent.hpp>
#include <span>
#include <vector>

namespace banditcheck {

/// One number for each action.
using ByAction = std::vector<double>;

/// Ways to break a tie. A mutant is tried with each.
enum class TieRule : std::uint8_t { first, last, evenly };
inline constexpr std::array tie_rules{TieRule::first, TieRule::last, TieRule::evenly};

/// The law of one move, up to how ties are broken. Where it has no closed form, this is the
/// average of some draws from it.
struct MoveLaw {
  struct Tie {
    double chance;
    /// Its actions are so many of `tied`, from `begin` on.
    std::size_t begin;
    std::size_t size;
  };

  /// What each action gets under every tie rule.
  ByAction sure;
  std::vector<Tie> ties;
  std::vector<Action> tied;
  /// 0 if the law is exact.
  std::size_t draws = 0;
  /// By what share of itself each chance of a correct program may be off, through rounding.
  double drift = 0;

  void reset(std::size_t actions, double chance_of_each, std::size_t draw_count);
  /// Gives a chance to some one of these actions.
  void add(double chance, std::span<const Action> actions);
  /// Makes it the law in which each action has at least `least` and at most `most`, or one that
  /// leaves still more open.
  void span_range(const ByAction& least, const ByAction& most);

  [[nodiscard]] std::span<const Action> actions_of(const Tie& tie) const {
    return std::span(tied).subspan(tie.begin, tie.size);
  }
  void split(TieRule rule, ByAction& chances) const;

  /// The least and the greatest chance of a set of actions, over all tie rules.
  template <class Contains>
  [[nodiscard]] Interval chance_of(const Contains& contains) const {
    Interval chance{0, 0};
    for (Action action = 0; action < sure.size(); ++action)
      chance.low += contains(action) ? sure[action] : 0;
    chance.high = chance.low;
    for (const Tie& tie : ties) {
      if (std::ranges::all_of(actions_of(tie), contains)) chance.low += tie.chance;
      if (std::ranges::any_of(actions_of(tie), contains)) chance.high += tie.chance;
    }
    return chance;
  }
  [[nodiscard]] Interval chance_of_action(Action action) const {
    return chance_of([action](Action other) { return other == action; });
  }

  /// The same, quickly, for a law with a closed form. That has at most one tie.
  [[nodiscard]] Interval range_of(Action action) const {
    const bool is_tied = std::ranges::binary_search(tied, action);
    return {sure[action], sure[action] + (is_tied ? ties.front().chance : 0)};
  }
  /// The mean of a score under the tie rule that favours it most.
  [[nodiscard]] double greatest_mean(const ByAction& score) const;

  /// What a stake of 1 returns, given the move's score and the score's mean under this law. For a
  /// score fixed before the move and the draws, its expectation is at most 1: see docs/evidence.md.
  [[nodiscard]] double payoff(double score_of_move, double mean) const {
    const auto others = static_cast<double>(draws);
    const double fair = draws == 0 ? score_of_move / mean
                                   : score_of_move * (others + 1) / (score_of_move + others * mean);
    return fair / (1 + drift);
  }
};

/// What is known of a policy's next move. Bets are chosen by the forecast, and priced by the
/// reference. Where the law has a closed form, both are exact.
struct NextMove {
  MoveLaw forecast = {};
  MoveLaw drawn_apart = {};

  [[nodiscard]] const MoveLaw& reference() const {
    return forecast.draws == 0 ? forecast : drawn_apart;
  }
};

}  // namespace banditcheck

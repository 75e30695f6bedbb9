#pragma once

#include <banditcheck/checks/conformance/bets/law_finder.hpp>
#include <optional>
#include <string_view>

namespace banditcheck {

/// What a bettor remembers of a run. A move is a surprise if another was likelier.
struct RecentMoves {
  std::optional<Action> last = {};
  double last_reward = 1;
  std::optional<Action> last_surprise = {};
  Count since_surprise = 0;
  Count between_surprises = -1;
};

/// All that is known just before a move.
struct Moment {
  const RoundedFacts& facts;
  /// The forecast, with ties split evenly.
  const ByAction& chances;
  double top_chance;
  const RecentMoves& recent;
  /// The move of the latest other run in the round with this number.
  std::optional<Action> in_earlier_run;
};

/// A set of actions that a mistake might favour or neglect: those with the highest score. It is
/// empty if no score is above minus infinity.
struct Pattern {
  std::string_view words;
  double (*score)(const Moment&, Action);
};
std::span<const Pattern> patterns();
inline constexpr std::string_view repeated_move =
    "the action that the run before played in that round";

/// The rounds to which a bettor keeps.
struct Occasion {
  std::string_view words;
  bool (*holds)(const Moment&);
};
std::span<const Occasion> occasions();

}  // namespace banditcheck

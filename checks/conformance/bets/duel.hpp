#pragma once

#include <banditcheck/checks/conformance/bets/move_law.hpp>
#include <banditcheck/checks/conformance/bets/purse.hpp>

namespace banditcheck {

/// Bettors on one alternative stake these shares. A small one pays where the truth is nearer to the
/// law than to the alternative, or where the forecasts are noisy.
inline constexpr std::array duel_stakes{0.9, 0.3, 0.08, 0.02};

inline void settle_stakes(Purse& purse, std::size_t team, double payoff) {
  for (std::size_t i = 0; i < duel_stakes.size(); ++i)
    purse.settle(team * duel_stakes.size() + i, payoff, duel_stakes[i]);
}

/// Compares the forecasts of the definition and of a rival. Actions that tie under the definition
/// count as one, so that no tie rule of the program's can decide it.
class Duel {
 public:
  /// Call once in each round, first.
  void set_definition(const MoveLaw& law);
  /// Returns the total variation distance.
  double set_rival(const MoveLaw& rival, TieRule rule);

  /// Of a bet on the rival, at the definition's prices.
  [[nodiscard]] double payoff_against(const MoveLaw& definition, Action move) const;
  /// Of a bet on the definition, at the rival's prices.
  double payoff_against_rival(const MoveLaw& rival, TieRule rule, Action move);

  /// The chances, with those of the tied actions gathered on the first of them.
  [[nodiscard]] const ByAction& definition_chances() const { return definition_; }
  [[nodiscard]] const ByAction& rival_chances() const { return rival_; }

 private:
  void gather(ByAction& chances) const;
  void lean_towards_rival();

  /// By action: the first of those that count as one with it.
  std::vector<Action> heads_;
  std::size_t draws_ = 0;
  /// Where the definition leaves only a slight chance open: the rest, and that chance.
  ByAction sure_;
  double open_ = 0;
  ByAction definition_;
  ByAction rival_;
  ByAction ratios_;
  ByAction prices_;
};

}  // namespace banditcheck

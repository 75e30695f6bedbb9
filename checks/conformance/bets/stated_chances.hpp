#pragma once

#include <banditcheck/checks/conformance/bets/duel.hpp>
#include <banditcheck/checks/formats/environment_file.hpp>
#include <banditcheck/checks/simulation/agent.hpp>

namespace banditcheck {

/// Why no tie rule could give the chances that were stated with a move.
struct Misstatement {
  std::string cause;
  /// The least tolerance at which they would pass.
  double error;
};

/// Against a law that is known only by draws, just their own consistency can be checked at once.
std::optional<Misstatement> find_misstatement(const StatedChances& stated, const MoveLaw& law,
                                              Action move, double tolerance, const Labels& actions);

/// Bets that stated chances are not the true ones, where ties or draws leave that open.
class StatementBets {
 public:
  explicit StatementBets(double tolerance);

  /// The definition's forecast and reference must be ready.
  void bet(const StatedChances& stated, const NextMove& definition, Action move);

  [[nodiscard]] double wealth() const { return purse_.total(); }
  [[nodiscard]] Strings findings() const;

 private:
  enum class Suspicion : std::uint8_t {
    takes_first,
    takes_last,
    splits_evenly,
    too_high_in_ties,
    too_high,
    too_low
  };

  void settle(Suspicion suspicion, double payoff);
  void bet_on_ties(double stated, const MoveLaw& law, Action move);

  double tolerance_;
  /// A law with draws has no closed form, so programs state an action's share of m draws. This is
  /// at least 1/m, since no share is smaller and m is taken to be 10 or more.
  double coarseness_ = 0.1;
  Purse purse_;
  ByAction chances_;
};

}  // namespace banditcheck

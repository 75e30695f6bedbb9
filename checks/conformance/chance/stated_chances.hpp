#pragma once

#include <banditcheck/checks/conformance/chance/law_finder.hpp>
#include <banditcheck/checks/conformance/chance/purse.hpp>
#include <banditcheck/checks/text/text.hpp>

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
  void bet(const StatedChances& stated, const ChanceRun& definition, Action move);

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
  Purse purse_;
  ByAction chances_;
};

}  // namespace banditcheck

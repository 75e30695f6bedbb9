#pragma once

#include <banditcheck/checks/conformance/bets/move_law.hpp>
#include <banditcheck/checks/conformance/mutants/mutant.hpp>
#include <banditcheck/checks/conformance/runs/terms.hpp>
#include <banditcheck/checks/decisions/ways.hpp>

namespace banditcheck {

/// A run of a mutant, with what is known of its next move.
struct Rival {
  Rival(const Mutant& mutant, const RunSetup& setup)
      : run(mutant.start(setup)), slip(mutant.slip) {}

  FloatRun run;
  Slip slip;
  NextMove next = {};
};

/// Works out the laws of moves. Each run must have been advanced to its phase.
///
/// The law of the definition leaves open all that correct programs differ in: near-ties, and the
/// sides of close decisions. A bet that is fair under it is fair for each of them.
class LawFinder {
 public:
  static constexpr std::size_t most_draws = 256;

  /// A `slip` in drawing counts as part of the definition.
  LawFinder(const Leniency& leniency, Random random, Slip slip = Slip::none);

  [[nodiscard]] bool has_slip() const { return slip_ != Slip::none; }

  /// Of the definition. It begins a round.
  void forecast(Ways& definition, std::size_t draws, NextMove& next);
  /// With the random numbers of the definition's forecast, so that little but the policies differs.
  void forecast(Rival& rival);
  // With random numbers that nothing else has seen.
  void draw_reference(Ways& definition, NextMove& next);
  void draw_reference(Rival& rival);

  /// Of one way, which has no draws.
  void find_closed_form(Way& way, MoveLaw& law);
  /// Whether nothing can be said of the move, since the ways differ and some have draws.
  static bool is_wholly_open(Ways& definition);

 private:
  template <class Streams>
  void find(Ways& definition, std::size_t draws, const Streams& stream, MoveLaw& law);
  template <class Streams>
  void find(Rival& rival, std::size_t draws, const Streams& stream, MoveLaw& law);
  void find_envelope(Ways& definition, MoveLaw& law);
  void find_legal_moves(Way& way);
  void draw_legal_moves(Ways& definition, Random& random);

  bool ties_first_;
  Slip slip_;
  Random fresh_;
  /// One for each draw of a forecast: as it was before this round's, and after.
  std::vector<Random> before_;
  std::vector<Random> after_;
  std::size_t draws_ = 0;
  std::vector<Action> legal_;
};

}  // namespace banditcheck

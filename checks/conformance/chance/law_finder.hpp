#pragma once

#include <banditcheck/checks/conformance/chance/chance_mutants.hpp>
#include <banditcheck/checks/conformance/chance/move_law.hpp>
#include <banditcheck/checks/conformance/judging/run_judge.hpp>

namespace banditcheck {

/// A run of a randomised policy, with what is known of its next move. Bets are chosen by the
/// forecast, and priced by the reference. Where the law has a closed form, both are exact.
struct ChanceRun {
  ChanceRun(const ChancePolicy& policy, const RunSetup& setup)
      : run(policy.formulas.start(setup)), slip(policy.slip) {}

  [[nodiscard]] const MoveLaw& reference() const {
    return forecast.draws == 0 ? forecast : drawn_apart;
  }
  [[nodiscard]] Count rounds() const { return run.memory().facts.rounds; }

  FloatRun run;
  DrawingSlip slip;
  MoveLaw forecast = {};
  MoveLaw drawn_apart = {};
};

/// Works out the laws of moves. Each run must have been advanced to its phase.
class LawFinder {
 public:
  static constexpr std::size_t most_draws = 256;

  LawFinder(const Leniency& leniency, Random random);

  /// Of the definition, which counts near-ties as ties. It begins a round.
  void forecast(ChanceRun& definition, std::size_t draws);
  /// With the random numbers of the definition's forecast, so that little but the policies differs.
  void forecast_rival(ChanceRun& rival);
  /// With random numbers that nothing else has seen.
  void draw_reference(ChanceRun& policy, bool is_definition);

 private:
  template <class Stream>
  void find(ChanceRun& policy, bool is_definition, std::size_t draws, const Stream& stream,
            MoveLaw& law);
  void find_legal_moves(FloatRun& run, bool is_definition);

  double tolerance_;
  bool ties_first_;
  Random fresh_;
  /// One for each draw of a forecast: as it was before this round's, and after.
  std::vector<Random> before_;
  std::vector<Random> after_;
  std::size_t draws_ = 0;
  std::vector<Action> legal_;
};

}  // namespace banditcheck

#pragma once

#include <banditcheck/checks/simulation/agent.hpp>

#include <cstdint>
#include <vector>

#include "support/generated/circuit.hpp"
#include "support/generated/fault.hpp"
#include "support/generated/sheet.hpp"
#include "support/generated/style.hpp"
#include "support/generated/tallies.hpp"

namespace banditcheck::generated {

/// What a policy remembers in one run: its phase, tallies, state and frozen values.
class PolicyRun {
 public:
  PolicyRun(const Circuit& circuit, const Style& style, Fault fault, const RunSetup& setup,
            Dice& dice);

  /// Moves on to the phase that rules this round. False if a test for that has no value.
  bool settle_phase();
  /// `chances` is the law that the move was drawn from.
  void observe(Action action, Context context, double reward, const std::vector<double>& chances);

  [[nodiscard]] const PhaseWires& phase() const { return circuit_.phases[phase_]; }
  Sheet& sheet() { return sheet_; }

 private:
  enum class Outlook : std::uint8_t { kGoesOn, kEnds, kUnknown };

  [[nodiscard]] bool in_last_phase() const { return phase_ + 1 == circuit_.phases.size(); }
  void store_setup(const RunSetup& setup);
  void freeze();
  Outlook outlook();
  void update_state(Action action);
  void store_state(std::size_t index, Action played);

  const Circuit& circuit_;
  Fault fault_;
  std::size_t actions_;
  Sheet sheet_;
  Tallies tallies_;
  std::size_t phase_ = 0;
  std::vector<std::vector<double>> next_state_;
  std::vector<std::vector<double>> delayed_state_;
};

}  // namespace banditcheck::generated

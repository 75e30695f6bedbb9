#pragma once

#include <banditcheck/checks/simulation/agent.hpp>

#include <cstdint>
#include <vector>

#include "support/generated/circuit.hpp"
#include "support/generated/fault.hpp"
#include "support/generated/inbox.hpp"
#include "support/generated/linear_tallies.hpp"
#include "support/generated/recent_tallies.hpp"
#include "support/generated/sheet.hpp"
#include "support/generated/style.hpp"
#include "support/generated/tallies.hpp"

namespace banditcheck::generated {

/// What a policy remembers in one run: its phase, tallies, state and frozen values.
class PolicyRun {
 public:
  PolicyRun(const Circuit& circuit, const Style& style, Fault fault, const RunSetup& setup,
            Count batch, Dice& dice);

  void show(const FeatureRows& rows) { shown_ = rows; }
  /// Learns what is due, and moves on to the phase that rules this round. False if a test for that
  /// has no value.
  bool settle_phase();
  /// Makes every draw a fresh one.
  void redraw(Dice& dice);
  /// `chances` is the law that the move was drawn from.
  void note_move(Action action, const std::vector<double>& chances);
  void tell(const Lesson& lesson) { inbox_.add(lesson); }

  [[nodiscard]] const PhaseWires& phase() const { return circuit_.phases[phase_]; }
  [[nodiscard]] Count moves() const { return inbox_.moves(); }
  Sheet& sheet() { return sheet_; }

 private:
  enum class Outlook : std::uint8_t { kGoesOn, kEnds, kUnknown };

  [[nodiscard]] bool in_last_phase() const { return phase_ + 1 == circuit_.phases.size(); }
  /// Returns the sheet, ready for the constants to be read.
  Sheet& store_setup(const RunSetup& setup);
  void begin_round();
  void learn(const Feedback& feedback);
  void freeze();
  Outlook outlook();
  void update_state(const Feedback& feedback);
  void store_state(std::size_t index, const Feedback& feedback);

  const Circuit& circuit_;
  Fault fault_;
  std::size_t actions_;
  std::size_t contexts_;
  Sheet sheet_;
  Tallies tallies_;
  RecentTallies recent_;
  LinearTallies linear_;
  Inbox inbox_;
  FeatureRows shown_;
  double learned_ = 0;
  std::size_t phase_ = 0;
  std::vector<std::vector<double>> next_state_;
  std::vector<std::vector<double>> delayed_state_;
};

}  // namespace banditcheck::generated

#pragma once

#include <banditcheck/checks/simulation/agent.hpp>

#include <span>
#include <vector>

#include "support/generated/circuit.hpp"
#include "support/generated/dice.hpp"
#include "support/generated/fault.hpp"
#include "support/generated/ridge.hpp"
#include "support/generated/sheet.hpp"
#include "support/generated/style.hpp"

namespace banditcheck::generated {

/// Keeps `ridge.*`, `shared.*` and `features.n` of a sheet up to date, if its circuit reads them.
class LinearTallies {
 public:
  LinearTallies(const Circuit& circuit, Sheet& sheet, const Style& style, Fault fault,
                const RunSetup& setup);

  void add(Action action, std::span<const double> features, double reward);
  /// Predicts at these rows, unless the features are the guess.
  void read_at(const FeatureRows& rows);
  /// At the rows that were read last.
  void draw_noise(Dice& dice);

 private:
  void publish(const Ridge& model, Wire mean, Wire width, Action action);

  const Circuit& circuit_;
  Sheet& sheet_;
  Fault fault_;
  std::size_t actions_;
  FeatureRows rows_;
  /// One for each action, or none.
  std::vector<Ridge> own_;
  /// One or none.
  std::vector<Ridge> shared_;
  /// By action: whether what the sheet holds of its own model is out of date.
  std::vector<bool> is_stale_;
};

}  // namespace banditcheck::generated

#pragma once

#include <banditcheck/checks/simulation/agent.hpp>

#include <vector>

#include "support/generated/fault.hpp"
#include "support/generated/sheet.hpp"
#include "support/generated/style.hpp"

namespace banditcheck::generated {

/// Keeps the built-in counts, means, variances and frequencies of a sheet up to date.
class Tallies {
 public:
  Tallies(Sheet& sheet, const Style& style, Fault fault, const RunSetup& setup);

  void note_move(Action action);
  void add(Action action, Context context, double reward);

 private:
  struct Moments {
    double count = 0;
    double total = 0;
    double squares = 0;
    double running_mean = 0;
    double squared_deviations = 0;
  };

  void add_reward(Moments& moments, double reward) const;
  void publish_action(Action action);
  /// `count` is followed among the inputs by its total, mean and variance.
  void publish(const Moments& moments, Wire count, std::size_t cell);

  Sheet& sheet_;
  Style style_;
  Fault fault_;
  std::vector<Moments> by_action_;
  std::vector<Moments> by_context_;
  /// Laid out as the sheet's `frequency`.
  std::vector<double> pairs_;
  Context previous_context_ = 0;
};

}  // namespace banditcheck::generated

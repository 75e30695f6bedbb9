#pragma once

#include <banditcheck/checks/simulation/agent.hpp>

#include <deque>
#include <vector>

#include "support/generated/circuit.hpp"
#include "support/generated/fault.hpp"
#include "support/generated/sheet.hpp"
#include "support/generated/style.hpp"

namespace banditcheck::generated {

/// Keeps `recent.*` of a sheet up to date, if its circuit has a window.
class RecentTallies {
 public:
  RecentTallies(const Circuit& circuit, Sheet& sheet, const Style& style, Fault fault,
                std::size_t actions);

  void add(Action action, double reward);

 private:
  struct Share {
    std::deque<double> rewards;
    /// Kept by adding and subtracting, so it may be a little off 0 when nothing is left.
    double kept_total = 0;
  };

  void drop_oldest_of(Action action);
  void publish(Action action);

  Sheet& sheet_;
  bool sums_afresh_;
  Fault fault_;
  /// NaN if it has no value.
  double length_ = 0;
  std::deque<Action> order_;
  std::vector<Share> shares_;
};

}  // namespace banditcheck::generated

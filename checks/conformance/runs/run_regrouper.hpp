#pragma once

#include <banditcheck/checks/conformance/runs/log.hpp>
#include <unordered_map>
#include <unordered_set>

namespace banditcheck {

/// Passes on the rounds of interleaved runs so that few runs are open at once, since following a
/// run takes memory in proportion to its actions. Each run's own rounds stay in order.
class RunRegrouper {
 public:
  using Visitor = std::function<bool(const LoggedRound&)>;

  RunRegrouper(std::size_t actions, std::size_t contexts, Visitor visitor);

  /// Returns false once the visitor has.
  bool add(const LoggedRound& round);

 private:
  struct HeldRound {
    Action action;
    Context context;
    Rational reward;
    Count row;
    Count line;
    std::optional<double> propensity;
    Count delay;
    SharedFeatures features;
  };

  static constexpr std::size_t runs_open_from_the_start = 8;

  Visitor visitor_;
  /// So many held rounds take about as much memory as following their run would.
  std::size_t most_held_;
  std::unordered_set<std::size_t> open_;
  std::unordered_map<std::size_t, std::vector<HeldRound>> held_;
};

}  // namespace banditcheck

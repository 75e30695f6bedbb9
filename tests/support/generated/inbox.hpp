#pragma once

#include <banditcheck/checks/simulation/agent.hpp>

#include <map>
#include <vector>

#include "support/generated/fault.hpp"

namespace banditcheck::generated {

/// What must be remembered of a move until its outcome is learned.
struct Move {
  Count round = 0;
  Action action = 0;
  /// Empty unless the policy reads `probability`.
  std::vector<double> chances = {};
  FeatureRows rows = {};
};

struct Feedback {
  Move move;
  Context context;
  double reward;
  /// Those of its action.
  std::vector<double> features;
};

/// Matches outcomes to their moves, and holds them until the batch ends.
class Inbox {
 public:
  Inbox(Count batch, Fault fault);

  void note_move(Move move);
  void add(const Lesson& lesson);
  /// What is to be learned before the next move, in order.
  std::vector<Feedback> take_due();

  [[nodiscard]] Count moves() const { return latest_.round; }

 private:
  Count batch_;
  Fault fault_;
  Move latest_;
  std::map<Count, Move> awaited_;
  std::vector<Feedback> held_;
};

}  // namespace banditcheck::generated

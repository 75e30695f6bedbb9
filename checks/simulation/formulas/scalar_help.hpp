#pragma once

#include <banditcheck/checks/numeric/random.hpp>
#include <banditcheck/checks/simulation/formulas/ties.hpp>

namespace banditcheck {

/// Makes the draws, computes the special functions, and settles the decisions that are exact ties.
class ScalarHelp final : public LaneHelp {
 public:
  /// All must outlive it.
  ScalarHelp(Sheet& sheet, Ties& ties, Random& random)
      : sheet_(sheet), ties_(ties), random_(random) {}

  void finish(const Instruction& instruction, Action first, unsigned lanes,
              Context context) override;
  void draw(const Instruction& instruction, Context context) override;

 private:
  /// Sets each value to `draw(action, first operand, second operand)`.
  template <class Draw>
  void fill_row(const Instruction& instruction, Context context, const Draw& draw);
  /// Leaves a draw to exact numbers.
  Enclosure give_up();
  /// The value of an open decision, or of a root, if its operand lies on the very edge.
  std::optional<double> at_edge(const GraphNode& node, const Cell& cell);

  Sheet& sheet_;
  Ties& ties_;
  Random& random_;
  /// By action: `shared.noise`.
  std::vector<double> noise_;
};

}  // namespace banditcheck

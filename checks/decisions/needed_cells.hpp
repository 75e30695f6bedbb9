#pragma once

#include <banditcheck/checks/policies/float_run.hpp>

namespace banditcheck {

/// Visits each cell of a node until `visit` returns false.
template <class Visit>
void for_each_cell(const FloatRun& run, NodeId id, const Visit& visit) {
  const Shape shape = run.policy().graph[id].shape;
  for (Context z = 0; z < (shape.per_context ? run.setup().contexts : 1); ++z) {
    for (Action a = 0; a < (shape.per_action ? run.setup().actions : 1); ++a) {
      if (!visit(Cell{id, a, z})) return;
    }
  }
}

/// The cells on which one stage of a run now depends. The side of a choice that is not taken is not
/// among them, and nor is a factor of a whole number that is 0.
class NeededCells {
 public:
  NeededCells(FloatRun& run, Stage stage);

  [[nodiscard]] bool contains(const Cell& cell) const { return is_needed_[place_of(cell)]; }

 private:
  [[nodiscard]] std::size_t place_of(const Cell& cell) const;
  void add_operands(const Machine<double>& values, const Cell& cell);

  const FloatRun& run_;
  /// By node: where its cells begin.
  std::vector<std::size_t> starts_;
  std::vector<bool> is_needed_;
};

}  // namespace banditcheck

#pragma once

#include <banditcheck/checks/formula/enclosure.hpp>
#include <banditcheck/checks/simulation/lanes/kernels.hpp>

#include <span>

namespace banditcheck {

/// Where each node's and each slot's intervals lie among a run's blocks.
class Layout {
 public:
  Layout(std::size_t actions, std::size_t contexts)
      : actions_(actions),
        contexts_(contexts),
        blocks_in_row_((actions + lanes_in_block - 1) / lanes_in_block) {}

  /// Call once, for the nodes that will be computed. Throws `std::invalid_argument` past the limit.
  void arrange(const Graph& graph, const std::vector<NodeId>& used,
               const std::vector<Shape>& slots);

  [[nodiscard]] RowPlace of_node(NodeId id) const { return nodes_[id]; }
  [[nodiscard]] RowPlace of_slot(std::size_t slot) const { return slots_[slot]; }
  [[nodiscard]] std::size_t blocks() const { return blocks_; }
  [[nodiscard]] std::size_t blocks_in_row() const { return blocks_in_row_; }

  [[nodiscard, gnu::always_inline]] Enclosure read(const Block* blocks, RowPlace place,
                                                   Action action, Context context) const {
    return read(blocks[index(place, action, context)], action);
  }
  /// Of the action's block.
  [[nodiscard, gnu::always_inline]] static Enclosure read(const Block& block, Action action) {
    const double low = -block.down[action % lanes_in_block];
    const double high = block.up[action % lanes_in_block];
    return std::isunordered(low, high) ? Enclosure::unknown() : Enclosure{low, high};
  }

  void write(Block* blocks, RowPlace place, Action action, Context context, Enclosure value) const {
    write(blocks[index(place, action, context)], place, action, value);
  }
  /// To the action's block.
  static void write(Block& block, RowPlace place, Action action, Enclosure value) {
    if ((place.shape & RowPlace::per_action) == 0) {
      block.down.fill(-value.low);
      block.up.fill(value.high);
    } else {
      block.down[action % lanes_in_block] = -value.low;
      block.up[action % lanes_in_block] = value.high;
    }
  }

  /// Calls `visit(action, context)` for each value of that shape, in the order of a `Slot`.
  template <class Visit>
  void for_each_cell(Shape shape, const Visit& visit) const {
    for (Action a = 0; a < (shape.per_action ? actions_ : 1); ++a) {
      for (Context z = 0; z < (shape.per_context ? contexts_ : 1); ++z) visit(a, z);
    }
  }

  /// Of the action's block.
  [[nodiscard, gnu::always_inline]] std::size_t index(RowPlace place, Action action,
                                                      Context context) const {
    const std::size_t row = (place.shape & RowPlace::per_context) == 0 ? 0 : context;
    return place.first.blocks() + ((place.shape & RowPlace::per_action) == 0
                                       ? row
                                       : row * blocks_in_row_ + action / lanes_in_block);
  }

 private:
  RowPlace add(Shape shape);

  std::size_t actions_;
  std::size_t contexts_;
  std::size_t blocks_in_row_;
  std::size_t blocks_ = 0;
  std::vector<RowPlace> nodes_;
  std::vector<RowPlace> slots_;
};

inline bool is_slot(const GraphNode& node) {
  return node.op == Op::input && node.reads.any_of({Input::state, Input::frozen});
}

}  // namespace banditcheck

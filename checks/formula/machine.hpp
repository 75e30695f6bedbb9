#pragma once

#include <banditcheck/checks/formula/enclosure.hpp>
#include <banditcheck/checks/formula/graph.hpp>
#include <banditcheck/checks/numeric/random.hpp>
#include <span>
#include <type_traits>

namespace banditcheck {

/// Computes some nodes of a graph for every action and context, in doubles or in enclosures. After
/// a round it computes again only what that round can have changed.
///
/// A `load(node, id, action, context)` gives the values of the leaves. The graph must outlive it.
template <class Number>
class Machine {
 public:
  /// With `loads_constants`, every constant is a leaf. Throws `std::invalid_argument` if the values
  /// would not fit the limit.
  Machine(const Graph& graph, const std::vector<NodeId>& roots, std::size_t actions,
          std::size_t contexts, bool loads_constants);

  /// A pin lasts until its cell is computed again. Pins on nodes that it lacks are passed over.
  template <class Load>
  void compute_all(const Load& load, std::span<const Pin> pins = {}) {
    for (const Leaf& leaf : leaves_) {
      fill(leaf, load);
      apply_pins(leaf.id, pins);
    }
    if (pins.empty()) return run(steps_, everywhere, everywhere);
    for (const Step& step : steps_) {
      run({&step, 1}, everywhere, everywhere);
      apply_pins(step.id, pins);
    }
  }

  /// After any number of rounds.
  template <class Load>
  void refresh(const Load& load) {
    for (const Leaf& leaf : changing_leaves_) fill(leaf, load);
    run(changing_steps_, everywhere, everywhere);
  }

  /// Likewise, and calls `amend(id)` on each node that it has computed, before anything uses it.
  template <class Load, class Amend>
  void refresh(const Load& load, const Amend& amend) {
    for (const Leaf& leaf : changing_leaves_) fill(leaf, load);
    for (const Step& step : changing_steps_) {
      run({&step, 1}, everywhere, everywhere);
      amend(step.id);
    }
  }
  /// For `amend`.
  void set(const Cell& cell, const Number& value) {
    values_[places_[cell.node].at(cell.action, cell.context)] = value;
  }

  /// After one round.
  template <class Load>
  void update(std::size_t action, std::size_t context, const Load& load) {
    for (const Leaf& leaf : changing_leaves_) {
      if (leaf.change == Change::of_action && leaf.place.context_step == 0) {
        values_[leaf.place.first + action] = load(*leaf.node, leaf.id, action, 0);
      } else if (leaf.change == Change::of_action) {
        for (std::size_t z = 0; z < leaf.place.columns; ++z)
          values_[leaf.place.at(action, z)] = load(*leaf.node, leaf.id, action, z);
      } else if (leaf.change == Change::of_context) {
        set_for_all(leaf.place.at(0, context), load(*leaf.node, leaf.id, 0, context));
      } else {
        fill(leaf, load);
      }
    }
    run(changing_steps_, action, context);
  }

  /// Makes fresh draws, and computes what depends on them. The calls above leave those nodes alone.
  /// `noise` is by action: what `Op::draw_noise` gives.
  void draw(Random& random, std::span<const double> noise = {}) {
    random_ = &random;
    noise_ = noise;
    run(random_steps_, everywhere, everywhere);
  }

  [[nodiscard]] const Number& at(NodeId id, std::size_t action = 0, std::size_t context = 0) const {
    return values_[places_[id].at(action, context)];
  }

 private:
  /// Doubles are computed for four actions at once, so a value that all share is kept four times.
  static constexpr std::size_t lanes = std::is_same_v<Number, double> ? 4 : 1;
  static constexpr std::size_t everywhere = std::numeric_limits<std::size_t>::max();

  struct Place {
    std::size_t first = 0;
    /// Each is 0 where the value does not vary that way.
    std::size_t action_step = 0;
    std::size_t context_step = 0;
    std::size_t columns = 1;

    static Place of(Shape shape, std::size_t start, std::size_t rows, std::size_t contexts) {
      return {start, shape.per_action ? 1U : 0U, shape.per_context ? rows : 0,
              shape.per_context ? contexts : 1};
    }
    [[nodiscard]] std::size_t at(std::size_t action, std::size_t context) const {
      return first + action * action_step + context * context_step;
    }
  };

  struct Leaf {
    const GraphNode* node;
    NodeId id;
    Change change;
    Place place;
  };

  struct Step {
    NodeId id;
    Op op;
    Op fold;
    Change change;
    bool is_whole;
    Place out;
    std::array<Place, 3> in;
    /// Of a costly operation on doubles: where the operands of each last result are kept.
    std::size_t memory = 0;
  };

  void set_for_all(std::size_t first, const Number& value) {
    for (std::size_t lane = 0; lane < lanes; ++lane) values_[first + lane] = value;
  }

  template <class Load>
  void fill(const Leaf& leaf, const Load& load) {
    for (std::size_t z = 0; z < leaf.place.columns; ++z) {
      if (leaf.place.action_step == 0) {
        set_for_all(leaf.place.at(0, z), load(*leaf.node, leaf.id, 0, z));
        continue;
      }
      for (std::size_t a = 0; a < actions_; ++a)
        values_[leaf.place.at(a, z)] = load(*leaf.node, leaf.id, a, z);
    }
  }

  void apply_pins(NodeId id, std::span<const Pin> pins) {
    if constexpr (lanes > 1) {
      for (const auto& [cell, value] : pins) {
        if (cell.node != id) continue;
        const std::size_t place = places_[id].at(cell.action, cell.context);
        if (places_[id].action_step == 0) set_for_all(place, value);
        values_[place] = value;
      }
    }
  }

  struct Kernel;
  void run(std::span<const Step> steps, std::size_t action, std::size_t context);

  std::size_t actions_;
  std::size_t contexts_;
  std::vector<Place> places_;
  std::vector<Number> values_;
  std::vector<Leaf> leaves_;
  std::vector<Leaf> changing_leaves_;
  std::vector<Step> steps_;
  std::vector<Step> changing_steps_;
  std::vector<Step> random_steps_;
  Random* random_ = nullptr;
  std::span<const double> noise_;
};

}  // namespace banditcheck

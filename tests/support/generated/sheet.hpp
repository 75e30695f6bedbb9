#pragma once

#include <array>
#include <cmath>
#include <cstdint>
#include <vector>

#include "support/generated/circuit.hpp"
#include "support/generated/dice.hpp"
#include "support/generated/style.hpp"

namespace banditcheck::generated {

/// Whether two numbers are too near for their order to count as clear.
inline bool is_close(double a, double b) {
  return a == b || std::abs(a - b) < 1e-6 * std::fmax(1, std::abs(a));
}

/// The values of a circuit's gates in one run, each computed for all actions and contexts at once.
/// NaN stands for no value. It spreads to all that uses it, except from a side that is not taken.
class Sheet {
 public:
  Sheet(const Circuit& circuit, const Style& style, std::size_t actions, std::size_t contexts,
        Dice& dice);
  Sheet(const Sheet&) = delete;
  Sheet& operator=(const Sheet&) = delete;

  /// A gate's cells, by context and then by action. Call `forget` after changing any.
  double* stored(Wire wire) { return blocks_[wire].cells.data(); }
  void forget() { ++moment_; }

  const std::vector<double>& value(Wire wire) {
    if (blocks_[wire].good_until < moment_) refresh(wire);
    return blocks_[wire].cells;
  }
  /// Repeats the value if it does not vary with the action.
  void read_by_action(Wire wire, std::vector<double>& values);
  /// The same, for each action, for each context, or just once.
  void read_per(Scope per, Wire wire, std::vector<double>& values);

 private:
  /// A step is 0 along what the operand does not vary with.
  struct Operand {
    const double* cells = nullptr;
    std::size_t action_step = 0;
    std::size_t context_step = 0;

    [[nodiscard]] double at(std::size_t action, std::size_t context) const {
      return cells[action * action_step + context * context_step];
    }
  };

  struct Block {
    std::vector<double> cells;
    std::size_t actions = 1;
    std::size_t contexts = 1;
    std::array<Operand, 3> operands = {};
    std::uint64_t good_until = 0;
  };

  template <typename Function>
  static void map(Block& block, Function function);
  template <typename Relation>
  void compare(const Gate& gate, Block& block, Relation relation);
  template <typename Rounding>
  void round_off(const Gate& gate, Block& block, Rounding rounding);
  template <typename Function>
  void reduce(const Gate& gate, Block& block, Function function);

  void find_remainders(const Gate& gate, Block& block) const;
  void find_first_maximisers(const Gate& gate, Block& block) const;
  void refresh(Wire wire);
  void compute(const Gate& gate, Block& block);
  void compute_decision(const Gate& gate, Block& block);
  void compute_function(const Gate& gate, Block& block);
  [[nodiscard]] bool finds_clear_leader(const Gate& comparison) const;

  const Circuit& circuit_;
  Style style_;
  std::size_t actions_;
  std::size_t contexts_;
  Dice& dice_;
  std::vector<Block> blocks_;
  std::uint64_t moment_ = 1;
};

}  // namespace banditcheck::generated

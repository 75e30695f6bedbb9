#pragma once

#include <banditcheck/checks/formula/graph.hpp>
#include <functional>

namespace banditcheck {

/// Finds, in doubles, the highest of an index that reads only an action's own tallies and the
/// round. Most indices are such. It is several times as fast as `Machine`, since it keeps partial
/// results in registers, and remembers from run to run whatever depends on only one of the two.
///
/// It does not carry a NaN through, so the index must be known to have a value.
class IndexProgram {
 public:
  /// It needs AVX2, and takes at most 32 actions.
  [[nodiscard]] static bool can_compute(const Graph& graph, NodeId root, std::size_t actions);

  /// `constant` gives the value of a constant node.
  IndexProgram(const Graph& graph, NodeId root, std::size_t actions,
               const std::function<double(NodeId)>& constant);

  /// The numbers come one by one, since a packed copy would wait for the slowest of them.
  void set_tallies(std::size_t action, double count, double total, double mean, double variance) {
    const auto hash = static_cast<std::size_t>(static_cast<std::int64_t>(count * spread + total));
    double* entry = entry_for(hash);
    // The action's next pull leads to one of these.
    __builtin_prefetch(entry_for(hash + spread));
    __builtin_prefetch(entry_for(hash + spread + 1) + 3);
    if (entry[0] != count || entry[1] != total || entry[2] != variance)
      compute_own(count, total, mean, variance, entry);
    for (std::size_t i = 0; i < own_.results.size(); ++i)
      values_[own_.results[i] + action] = entry[3 + i];
  }

  /// One bit for each action, set unless its index is more than `margin` below the highest.
  std::uint32_t near_the_top(Count round, double margin) {
    return (this->*near_the_top_)(round, margin);
  }

  /// As of the last `near_the_top`.
  [[nodiscard]] const double* indices() const { return &values_[root_row_]; }

 private:
  static constexpr std::size_t most_vectors = 8;
  /// Each node has a row of values: one for each action, and one to work in.
  static constexpr std::size_t scratch = 4 * most_vectors;
  static constexpr std::size_t row_length = scratch + 4;
  static constexpr std::size_t remembered = 1 << 14;
  /// How far apart the entries of successive counts lie.
  static constexpr std::size_t spread = 61;

  /// Each but `store` leaves its result in the accumulator. `other` reads all from memory.
  enum class Code : std::uint8_t {
    load,
    store,
    add,
    subtract,
    subtract_from,
    multiply,
    divide,
    divide_into,
    min,
    max,
    sqrt,
    other
  };

  struct Instruction {
    Code code;
    Op op;
    /// Where the operands' rows begin.
    std::array<std::uint32_t, 3> at;
  };

  /// The part of the index that reads only the tallies, or only the round.
  struct Part {
    std::vector<std::pair<Input, std::uint32_t>> inputs;
    /// Each is `other`, with the row of its result.
    std::vector<std::pair<Instruction, std::uint32_t>> steps;
    /// The rows that the rest of the index reads.
    std::vector<std::uint32_t> results;
  };

  void translate(const Graph& graph, const std::vector<NodeId>& nodes,
                 const std::vector<std::uint32_t>& rows);
  void compute(const Part& part, double* results);
  double* entry_for(std::size_t hash) {
    return &by_tallies_[hash % remembered * (3 + own_.results.size())];
  }
  void compute_own(double count, double total, double mean, double variance, double* entry);
  void compute_clock(double round, double* entry);
#ifdef __x86_64__
  template <std::size_t vectors>
  [[gnu::target("avx2")]] std::uint32_t near_the_top_of(Count round, double margin);
#endif

  std::uint32_t (IndexProgram::*near_the_top_)(Count, double) = nullptr;
  std::vector<double> values_;
  std::uint32_t root_row_ = 0;
  /// Infinite for each action, and minus that past them.
  std::array<double, scratch> ceilings_ = {};
  Part own_;
  Part clock_;
  /// What reads both. It ends with the index in the accumulator.
  std::vector<Instruction> mixed_;
  /// Each entry is a count, a total and a variance, or else a round, and then the part's results.
  std::vector<double> by_tallies_;
  std::vector<double> by_round_;
};

}  // namespace banditcheck

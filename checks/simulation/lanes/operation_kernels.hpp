#pragma once

#include <banditcheck/checks/simulation/lanes/elementary.hpp>
#include <banditcheck/checks/simulation/lanes/rows.hpp>

#include <limits>

namespace banditcheck {
namespace {

using Shared = Operation::Shared;

template <Op op, bool never_negative = false>
[[gnu::always_inline]] inline Ranges result_of(Ranges a, Ranges b, Ranges c) {
  if constexpr (op == Op::multiply && never_negative) return product_of_nonnegatives(a, b);
  if constexpr (op == Op::add) return sum(a, b);
  if constexpr (op == Op::subtract) return sum(a, negation(b));
  if constexpr (op == Op::multiply) return product(a, b);
  if constexpr (op == Op::divide) return quotient(a, b);
  if constexpr (op == Op::min) return minimum(a, b);
  if constexpr (op == Op::max) return maximum(a, b);
  if constexpr (op >= Op::less && op <= Op::equal) return comparison<op>(a, b);
  if constexpr (op == Op::choose) return choice(a, b, c);
  if constexpr (op == Op::sqrt) return square_root<never_negative>(a);
  if constexpr (op == Op::abs) return absolute(a);
  if constexpr (op == Op::floor) return floors(a);
  if constexpr (op == Op::ceil) return negation(floors(negation(a)));
  if constexpr (op == Op::power) return exponentiation(a, b);
  if constexpr (op == Op::log) return logarithm(a);
  if constexpr (op == Op::exp) return exponential(a);
  if constexpr (op == Op::kl) return divergence(a, b);
  return a;
}

constexpr bool is_decision(Op op) {
  return (op >= Op::less && op <= Op::equal) || op == Op::floor || op == Op::ceil;
}
constexpr bool may_be_open(Op op) { return is_decision(op) || op == Op::sqrt || op >= Op::power; }

/// The lanes that `LaneHelp` may know more about: open decisions, and the edges of a domain.
template <Op op>
[[gnu::always_inline]] inline Mask open_lanes(Ranges result) {
  return is_decision(op) ? width(result) > 0 : is_unknown(result);
}

[[gnu::noinline]] inline void ask_for_help(const Instruction& instruction, Frame& frame,
                                           std::size_t block, unsigned lanes) {
  const bool is_shared = (instruction.out.shape & RowPlace::per_action) == 0;
  lanes &= is_shared ? 1 : lanes_of(used_lanes(frame, block));
  if (lanes != 0)
    frame.help->finish(instruction, is_shared ? 0 : block * lanes_in_block, lanes, frame.context);
}

template <Op op>
void for_one(const Instruction& instruction, Frame& frame) {
  const Ranges result = result_of<op>(ranges_in(block_at(frame, instruction.in[0])),
                                      ranges_in(block_at(frame, instruction.in[1])),
                                      ranges_in(block_at(frame, instruction.in[2])));
  put(result, block_at(frame, instruction.out));
  if (const unsigned open = lanes_of(open_lanes<op>(result)); may_be_open(op) && open != 0)
      [[unlikely]]
    ask_for_help(instruction, frame, frame.action / lanes_in_block, open);
}

/// Looks for open lanes again, so that the loop which computed them need call nothing.
template <Op op>
[[gnu::noinline]] void ask_along_row(const Instruction& instruction, Frame& frame) {
  RowWalk results(frame, instruction.out);
  RowWalk operands(frame, instruction.in[0]);
  for (std::size_t block = 0; block < frame.blocks_in_row; ++block) {
    // No help can give a value where the operand has none, as is common on the side of a choice
    // that is not taken.
    const unsigned open = lanes_of(open_lanes<op>(results.next()) & ~is_unknown(operands.next()));
    if (open != 0) ask_for_help(instruction, frame, block, open);
  }
}

template <Op op, Shared shared = Shared::either, bool never_negative = false>
void for_all(const Instruction& instruction, Frame& frame) {
  const RowWalk a(frame, instruction.in[0]);
  const RowWalk b(frame, instruction.in[1]);
  const RowWalk c(frame, instruction.in[2]);
  // What is known here saves a third of the work.
  const std::size_t a_stride = shared == Shared::either ? a.stride : 1;
  const std::size_t b_stride = shared == Shared::either ? b.stride : 1;
  const Ranges common = ranges_in(shared == Shared::first ? a.block : b.block);
  Block* out = frame.row[instruction.out.shape] + instruction.out.first;
  const std::size_t blocks = frame.blocks_in_row;
  Mask open{};
  const auto compute = [&](std::size_t i) __attribute__((always_inline)) {
    const Ranges result = result_of<op, never_negative>(
        shared == Shared::first ? common : ranges_in(a.block + i * a_stride),
        shared == Shared::second ? common : ranges_in(b.block + i * b_stride),
        ranges_in(c.block + i * c.stride));
    put(result, out + i);
    open |= open_lanes<op>(result);
  };
  // Written out, the longer operations would load their constants for each block.
  if constexpr (shared != Shared::either && op != Op::sqrt &&
                (op != Op::multiply || never_negative)) {
    count_down(blocks, compute);
  } else {
    for (std::size_t i = 0; i < blocks; ++i) compute(i);
  }
  if (may_be_open(op) && lanes_of(open) != 0) [[unlikely]]
    ask_along_row<op>(instruction, frame);
}

template <Op op, bool has_shared_factor>
void with_product(const Instruction& instruction, Frame& frame) {
  const Block* a = RowWalk(frame, instruction.in[0]).block;
  const Block* b = RowWalk(frame, instruction.in[1]).block;
  const Block* c = RowWalk(frame, instruction.in[2]).block;
  const Ranges common = ranges_in(b);
  Block* out = frame.row[instruction.out.shape] + instruction.out.first;
  count_down(frame.blocks_in_row, [&](std::size_t i) __attribute__((always_inline)) {
    const Ranges term =
        product_of_nonnegatives(ranges_in(a + i), has_shared_factor ? common : ranges_in(b + i));
    put(result_of<op>(ranges_in(c + i), term, term), out + i);
  });
}

inline Kernel kernel_with_product(Op op, bool has_shared_factor) {
  if (op == Op::add)
    return has_shared_factor ? with_product<Op::add, true> : with_product<Op::add, false>;
  return has_shared_factor ? with_product<Op::subtract, true> : with_product<Op::subtract, false>;
}

inline void by_help_for_one(const Instruction& instruction, Frame& frame) {
  const bool is_shared = (instruction.out.shape & RowPlace::per_action) == 0;
  ask_for_help(instruction, frame, frame.action / lanes_in_block,
               is_shared ? 1U : 1U << frame.action % lanes_in_block);
}

inline void by_help_for_all(const Instruction& instruction, Frame& frame) {
  for (std::size_t block = 0; block < frame.blocks_in_row; ++block)
    ask_for_help(instruction, frame, block, every_lane);
}

inline void draws(const Instruction& instruction, Frame& frame) {
  frame.help->draw(instruction, frame.context);
}

/// `LaneHelp` leaves a standard normal draw in each lane, which this shifts and scales.
inline void normal_draws(const Instruction& instruction, Frame& frame) {
  const std::size_t blocks =
      (instruction.out.shape & RowPlace::per_action) == 0 ? 1 : frame.blocks_in_row;
  Block* out = frame.row[instruction.out.shape] + instruction.out.first;
  RowWalk means(frame, instruction.in[0]);
  RowWalk deviations(frame, instruction.in[1]);
  draws(instruction, frame);
  for (std::size_t block = 0; block < blocks; ++block, ++out) {
    const Ranges deviation = deviations.next();
    const Ranges draw = sum(means.next(), product(deviation, ranges_in(out)));
    put(unknown_where(deviation.down > 0, draw), out);
  }
}

template <Op fold>
[[gnu::always_inline]] inline Ranges folded(Ranges a, Ranges b) {
  return result_of<fold>(a, b, a);
}

template <Op fold>
void fold_actions(const Instruction& instruction, Frame& frame) {
  constexpr double endless = std::numeric_limits<double>::infinity();
  const Ranges neutral = points(four_of(fold == Op::add   ? 0
                                        : fold == Op::max ? -endless
                                                          : endless));
  RowWalk terms(frame, instruction.in[0]);
  const std::size_t last = frame.blocks_in_row - 1;
  Ranges all = select(used_in_last(frame), ranges_in(terms.block + last * terms.stride), neutral);
  for (std::size_t block = 0; block < last; ++block) all = folded<fold>(terms.next(), all);
  all = folded<fold>(all, {halves_swapped(all.down), halves_swapped(all.up)});
  all = folded<fold>(all, {neighbours_swapped(all.down), neighbours_swapped(all.up)});
  put(all, block_at(frame, instruction.out));
}

template <Op fold, bool for_all_actions>
void fold_contexts(const Instruction& instruction, Frame& frame) {
  const RowPlace terms = instruction.in[0];
  const bool per_action = (terms.shape & RowPlace::per_action) != 0;
  const bool per_context = (terms.shape & RowPlace::per_context) != 0;
  const std::size_t stride = per_context ? (per_action ? frame.blocks_in_row : 1) : 0;
  const std::size_t contexts = frame.contexts;
  const std::size_t first = for_all_actions || !per_action ? 0 : frame.action / lanes_in_block;
  const Block* column = frame.blocks + terms.first + first;
  Block* out = frame.blocks + instruction.out.first + first;
  for (const Block* end = out + (for_all_actions ? frame.blocks_in_row : 1); out != end; ++out) {
    const Block* term = column++;
    Ranges all = ranges_in(term);
    for (Context z = 1; z < contexts; ++z) all = folded<fold>(ranges_in(term += stride), all);
    put(all, out);
  }
}

template <Op fold>
KernelPair reduction_kernels(Op op) {
  if (op == Op::over_actions) return {fold_actions<fold>, fold_actions<fold>};
  return {fold_contexts<fold, false>, fold_contexts<fold, true>};
}

template <Op op, bool never_negative = false>
KernelPair kernels_of([[maybe_unused]] Shared shared) {
  if constexpr (!is_wide) {
    return {for_one<op>, for_all<op, Shared::either, never_negative>};
  } else if constexpr (op == Op::sqrt) {
    return {for_one<op>, for_all<op, Shared::neither, never_negative>};
  } else if constexpr (op <= Op::max && op != Op::divide) {
    if (shared == Shared::first) return {for_one<op>, for_all<op, Shared::first, never_negative>};
    if (shared == Shared::second) return {for_one<op>, for_all<op, Shared::second, never_negative>};
    return {for_one<op>, for_all<op, Shared::neither, never_negative>};
  } else {
    return {for_one<op>, for_all<op>};
  }
}

template <Op... known>
KernelPair kernels_among(const Operation& operation) {
  KernelPair found{by_help_for_one, by_help_for_all};
  ((found = operation.op == known ? kernels_of<known>(operation.shared) : found), ...);
  return found;
}

inline KernelPair operation_kernels(const Operation& operation) {
  using enum Op;
  const auto [op, fold, shared, are_never_negative] = operation;
  if (op == draw_normal) return {normal_draws, normal_draws};
  if (op >= draw_beta) return {draws, draws};
  if (op == over_actions || op == over_contexts) {
    if (fold == add) return reduction_kernels<add>(op);
    return fold == max ? reduction_kernels<max>(op) : reduction_kernels<min>(op);
  }
  if (op == multiply && are_never_negative) return kernels_of<multiply, true>(shared);
  if (op == sqrt && are_never_negative) return kernels_of<sqrt, true>(shared);
  return kernels_among<add, subtract, multiply, divide, min, max, less, less_equal, equal, choose,
                       sqrt, abs, spread, floor, ceil, Op::power, log, exp, Op::kl>(operation);
}

}  // namespace
}  // namespace banditcheck

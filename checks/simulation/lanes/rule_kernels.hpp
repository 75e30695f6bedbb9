#pragma once

#include <banditcheck/checks/simulation/lanes/elementary.hpp>
#include <banditcheck/checks/simulation/lanes/rows.hpp>

#include <limits>

namespace banditcheck {
namespace {

inline Truths truths_in(const Frame& frame, RowPlace place) {
  const Block* row = frame.row[place.shape] + place.first;
  const bool is_shared = (place.shape & RowPlace::per_action) == 0;
  const std::size_t last = is_shared ? 0 : frame.blocks_in_row - 1;
  const Mask used = used_in_last(frame);
  Mask holds = used & is_nonzero(ranges_in(row + last));
  Mask fails = used & is_zero(ranges_in(row + last));
  Mask is_settled = holds | fails | ~used;
  for (std::size_t block = 0; block < last; ++block) {
    const Ranges value = ranges_in(row + block);
    holds |= is_nonzero(value);
    fails |= is_zero(value);
    is_settled &= is_nonzero(value) | is_zero(value);
  }
  return {lanes_of(holds) != 0, lanes_of(fails) != 0, lanes_of(is_settled) != every_lane};
}

constexpr double no_top = -std::numeric_limits<double>::infinity();

[[gnu::always_inline]] inline std::uint64_t ends_reaching(const Frame& frame, const Block* row,
                                                          Action start, Four bar, bool upward) {
  constexpr std::size_t blocks_in_word = 64 / lanes_in_block;
  const std::size_t left = frame.blocks_in_row - start / lanes_in_block;
  const Block* first = row + start / lanes_in_block;
  std::uint64_t word = 0;
  count_down(left < blocks_in_word ? left : blocks_in_word,
             [&](std::size_t block) __attribute__((always_inline)) {
               const Four ends = four_at((upward ? first[block].up : first[block].down).data());
               word |= std::uint64_t{lanes_of(ends >= bar)} << (block * lanes_in_block);
             });
  return left > blocks_in_word ? word : word & (~0ULL >> (-frame.actions % 64));
}

inline std::uint64_t reaching(const Frame& frame, const Block* row, Action start, double bar,
                              bool upward) {
  return ends_reaching(frame, row, start, four_of(upward ? bar : -bar), upward);
}

/// Of more than one contender, or of more than 64 actions.
[[gnu::noinline]] inline TopOfRow first_contender(const Frame& frame, const Block* row, double bar,
                                                  std::uint64_t* mask) {
  Action first = frame.actions;
  for (Action start = 0; start < frame.actions; start += 64) {
    if (start > 0) mask[start / 64] = reaching(frame, row, start, bar, true);
    if (first == frame.actions && mask[start / 64] != 0)
      first = start + static_cast<Action>(__builtin_ctzll(mask[start / 64]));
  }
  // A rival that can at most draw level loses to the first.
  const Four low = four_of(-row[first / lanes_in_block].down[first % lanes_in_block]);
  const std::size_t last = frame.blocks_in_row - 1;
  Mask passes = (four_at(row[last].up.data()) > low) & used_in_last(frame);
  for (std::size_t block = 0; block < last; ++block) passes |= four_at(row[block].up.data()) > low;
  return {first, lanes_of(passes) == 0 ? TopOfRow::Finding::sure : TopOfRow::Finding::contested};
}

inline TopOfRow top_of_row(const Frame& frame, RowPlace place, std::uint64_t* mask) {
  const Block* row = frame.blocks + place.first;
  const Block* last = row + frame.blocks_in_row - 1;
  const Mask used = used_in_last(frame);
  Four down = select(used, four_at(last->down.data()), four_of(-no_top));
  Mask has_unknown = is_unknown(ranges_in(last)) & used;
  count_down(frame.blocks_in_row - 1, [&](std::size_t block) __attribute__((always_inline)) {
    down = smaller(down, four_at(row[block].down.data()));
    has_unknown |= is_unknown(ranges_in(row + block));
  });
  if (lanes_of(has_unknown) != 0) return {0, TopOfRow::Finding::unknown};
  down = smaller(down, halves_swapped(down));
  const Four bar = -smaller(down, neighbours_swapped(down));
  const std::uint64_t word = mask[0] = ends_reaching(frame, row, 0, bar, true);
  if (frame.actions > 64 || (word & (word - 1)) != 0)
    return first_contender(frame, row, bar[0], mask);
  return {static_cast<Action>(__builtin_ctzll(word)), TopOfRow::Finding::sure};
}

inline double best_rival(const Frame& frame, RowPlace place, Action leader) {
  const Block* row = frame.blocks + place.first;
  Four top = four_of(no_top);
  for (std::size_t block = 0; block < frame.blocks_in_row; ++block) {
    const Mask is_rival =
        used_lanes(frame, block) & (actions_in_block(block) != static_cast<std::int64_t>(leader));
    top = larger(select(is_rival, four_at(row[block].up.data()), four_of(no_top)), top);
  }
  top = larger(top, halves_swapped(top));
  return larger(top, neighbours_swapped(top))[0];
}

/// A weight may be off by this share of itself.
constexpr double weight_error = 1e-6;

[[gnu::always_inline]] inline Four weights_of(Ranges value, const Weighing& weighing) {
  if (!weighing.is_exponent)
    return nan_where(~(width(value) <= value.down * -weight_error), value.up);
  const Four exponent = value.up - weighing.shift;
  const Mask is_nothing = (exponent < -largest_exponent) & ~is_unknown(value);
  const Mask is_plain = (width(value) <= weight_error) & (exponent <= largest_exponent);
  return select(is_plain & ~is_nothing, exp_of(exponent), nan_where(~is_nothing, zeros));
}

inline double weigh_blocks(const Frame& frame, const Weighing& weighing, std::size_t first,
                           std::size_t end) {
  const RowWalk values(frame, weighing.source);
  double* all_weights = weighing.weights;
  double* all_sums = weighing.sums;
  const std::size_t actions = frame.actions;
  for (std::size_t block = first; block < end; ++block) {
    const Four weights = weights_of(ranges_in(values.block + block * values.stride), weighing);
    put(zero_unless(used_lanes(frame, block), weights), all_weights + block * lanes_in_block);
  }
  Four before = zeros;
  for (std::size_t start = 0; start < actions; start += lanes_in_block) {
    Four sums = four_at(all_weights + start);
    sums += __builtin_shufflevector(zeros, sums, 0, 4, 2, 6);
    sums += __builtin_shufflevector(zeros, sums, 0, 1, 5, 5);
    put(before + sums, all_sums + start);
    before += __builtin_shufflevector(sums, sums, 3, 3, 3, 3);
  }
  return before[0];
}

/// It counts the running sums that `point` has passed, since no predictor could guess a search.
inline Action share_out(const Frame& frame, const Weighing& weighing, double least, double rest,
                        double point, double* chances) {
  const double* weights = weighing.weights;
  const double* sums = weighing.sums;
  const std::size_t actions = frame.actions;
  const Four totals = copies_of(sums + frame.blocks_in_row * lanes_in_block - 1);
  const Four scale = rest / totals;
  Four left = point - least * Four{1, 2, 3, 4};
  Action passed = 0;
  for (std::size_t start = 0; start < actions; start += lanes_in_block, left -= 4 * least) {
    put(least + scale * four_at(weights + start), chances + start);
    // This need not wait for the division.
    passed += static_cast<Action>(
        __builtin_popcount(lanes_of(rest * four_at(sums + start) <= totals * left)));
  }
  return passed;
}

}  // namespace
}  // namespace banditcheck

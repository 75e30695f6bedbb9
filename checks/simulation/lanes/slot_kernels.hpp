#pragma once

#include <banditcheck/checks/simulation/lanes/rows.hpp>

namespace banditcheck {
namespace {

inline void check_one(const Instruction& instruction, Frame& frame) {
  if (lanes_of(is_unknown(ranges_in(block_at(frame, instruction.in[0]))) & own_lane(frame)) != 0)
    frame.is_unsure = true;
}

inline void check_all(const Instruction& instruction, Frame& frame) {
  const Block* row = RowWalk(frame, instruction.in[0]).block;
  const std::size_t last = frame.blocks_in_row - 1;
  Mask unknown = is_unknown(ranges_in(row + last)) & used_in_last(frame);
  count_down(last, [&](std::size_t block) __attribute__((always_inline)) {
    unknown |= is_unknown(ranges_in(row + block));
  });
  if (lanes_of(unknown) != 0) frame.is_unsure = true;
}

template <bool rounds>
[[gnu::always_inline]] inline Ranges as_kept(Ranges value) {
  if constexpr (!rounds) return value;
  return select(width(value) < magnitude(value.up) * 1e-9, points(middle(value)), value);
}

/// Equal intervals may hold different numbers, unless they are points.
[[gnu::always_inline]] inline Mask may_differ(Ranges a, Ranges b) {
  return (a.down != b.down) | (a.up != b.up) | (a.up != -a.down);
}

template <bool rounds>
void keep_one(const Instruction& instruction, Frame& frame) {
  const Ranges value = as_kept<rounds>(ranges_in(block_at(frame, instruction.in[0])));
  Block* slot = block_at(frame, instruction.out);
  const bool is_shared = (instruction.out.shape & RowPlace::per_action) == 0;
  const Ranges old = ranges_in(slot);
  put(is_shared ? value : select(own_lane(frame), value, old), slot);
  // Only rounded state is compared: it is a point, and feeds weights, which cost much to renew.
  frame.has_changed_state |= !rounds || lanes_of(may_differ(old, value) & own_lane(frame)) != 0;
}

template <bool rounds>
void keep_all(const Instruction& instruction, Frame& frame) {
  RowWalk values(frame, instruction.in[0]);
  Block* slot = frame.row[instruction.out.shape] + instruction.out.first;
  const Four played = four_of(static_cast<double>(static_cast<std::int64_t>(frame.played)));
  const Four end = four_of(static_cast<double>(static_cast<std::int64_t>(frame.actions)));
  Four actions{0, 1, 2, 3};
  Mask changed{};
  for (const Block* past = slot + frame.blocks_in_row; slot != past; ++slot, actions += 4) {
    const Ranges old = ranges_in(slot);
    const Ranges value = as_kept<rounds>(values.next());
    changed |= may_differ(old, value) & (actions != played) & (actions < end);
    put(value, slot);
  }
  frame.has_changed_state = true;
  if (lanes_of(changed) != 0) frame.has_changed_others = true;
}

inline void save_lanes(const Frame& frame, const RowList& list, double* ends) {
  const std::size_t lane = frame.action % lanes_in_block;
  for (std::size_t row = 0; row < list.rows; ++row) {
    const Block* block = frame.block[list.shape] + list.firsts[row];
    *ends++ = block->down[lane];
    *ends++ = block->up[lane];
  }
}

/// Whole blocks are stored, since whole blocks will be loaded.
template <bool is_shared>
void restore_lanes(const Frame& frame, const RowList& list, const double* ends) {
  const Mask lane = own_lane(frame);
  Block* origin = frame.block[is_shared ? 0 : RowPlace::per_action];
  const BlockOffset* firsts = list.firsts;
  count_down(list.rows, [&](std::size_t row) __attribute__((always_inline)) {
    const Ranges value{copies_of(ends + 2 * row), copies_of(ends + 2 * row + 1)};
    Block* block = origin + firsts[row];
    put(is_shared ? value : select(lane, value, ranges_in(block)), block);
  });
}

}  // namespace
}  // namespace banditcheck

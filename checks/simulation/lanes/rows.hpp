#pragma once

#include <banditcheck/checks/simulation/lanes/arithmetic.hpp>
#include <banditcheck/checks/simulation/lanes/kernels.hpp>

namespace banditcheck {
namespace {

[[gnu::always_inline]] inline Ranges ranges_in(const Block* block) {
  return {four_at(block->down.data()), four_at(block->up.data())};
}

[[gnu::always_inline]] inline void put(Ranges ranges, Block* block) {
  put(ranges.down, block->down.data());
  put(ranges.up, block->up.data());
}

/// The block of the frame's action.
[[gnu::always_inline]] inline Block* block_at(const Frame& frame, RowPlace place) {
  return frame.block[place.shape] + place.first;
}

/// Walks along a row. One that all actions share is the same block again and again.
struct RowWalk {
  [[gnu::always_inline]] RowWalk(const Frame& frame, RowPlace place)
      : block(frame.row[place.shape] + place.first), stride(place.stride()) {}

  [[gnu::always_inline]] Ranges next() {
    const Ranges ranges = ranges_in(block);
    block += stride;
    return ranges;
  }

  const Block* block;
  std::size_t stride;
};

/// Calls `visit` with each number below `blocks`, from the last to the first. A row is so short
/// that a loop would cost as much as its arithmetic, so the end of the loop is written out.
template <class Visit>
[[gnu::always_inline]] inline void count_down(std::size_t blocks, const Visit& visit) {
  // clang-format off
  switch (blocks) {
    default: while (blocks > 6) visit(--blocks); [[fallthrough]];
    case 6:  visit(5); [[fallthrough]];
    case 5:  visit(4); [[fallthrough]];
    case 4:  visit(3); [[fallthrough]];
    case 3:  visit(2); [[fallthrough]];
    case 2:  visit(1); [[fallthrough]];
    case 1:  visit(0); [[fallthrough]];
    case 0:  break;
  }
  // clang-format on
}

[[gnu::always_inline]] inline Mask actions_in_block(std::size_t block) {
  return lane_numbers + static_cast<std::int64_t>(block * lanes_in_block);
}

/// The last block of a row may have lanes that belong to no action.
[[gnu::always_inline]] inline Mask used_lanes(const Frame& frame, std::size_t block) {
  return actions_in_block(block) < static_cast<std::int64_t>(frame.actions);
}

[[gnu::always_inline]] inline Mask mask_of(const LaneMask& lanes) {
  Mask mask;
  std::memcpy(&mask, lanes.data(), sizeof mask);
  return mask;
}

[[gnu::always_inline]] inline Mask used_in_last(const Frame& frame) {
  return mask_of(frame.used_in_last);
}

[[gnu::always_inline]] inline Mask own_lane(const Frame& frame) {
  return mask_of(*frame.lane_of_action);
}

}  // namespace
}  // namespace banditcheck

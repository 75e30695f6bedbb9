#pragma once

#include <banditcheck/checks/simulation/lanes/rows.hpp>

namespace banditcheck {
namespace {

/// Around a number that is off by at most `share` of itself, and is 0 only if the truth is.
[[gnu::always_inline]] inline Ranges ranges_near(double value, double share) {
  const Four centre = four_of(value);
  if (share == 0) return points(centre);
  const Four error =
      magnitude(centre) * share + zero_unless(centre != 0, four_of(RoundedTally::least));
  return {error - centre, error + centre};
}

[[gnu::always_inline]] inline Ranges cut_to(Ranges a, RewardRange range) {
  return {smaller(a.down, four_of(-range.low)), smaller(a.up, four_of(range.high))};
}

/// It is 0 where the count is.
[[gnu::always_inline]] inline Ranges per_pull(Ranges sum, double count) {
  const Four pulls = larger(four_of(count), ones);
  return {sum.down / pulls, sum.up / pulls};
}

/// `input` is one of an action's tallies, even if `tally` is a context's.
template <Input input>
[[gnu::always_inline]] inline Ranges ranges_of(const RoundedTally& tally, const Frame& frame) {
  if constexpr (input == Input::count) return points(four_of(tally.count));
  if constexpr (input == Input::variance) {
    const Ranges near = ranges_near(tally.variance, RoundedTally::roundings * 0x1p-52);
    return {smaller(near.down, zeros), near.up};
  }
  const Ranges total = ranges_near(tally.total, frame.total_error);
  if constexpr (input == Input::total) return total;
  const Ranges mean = per_pull(total, tally.count);
  return frame.total_error == 0 || tally.count == 0 ? mean : cut_to(mean, frame.rewards);
}

[[gnu::always_inline]] inline void put_in_own_lane(Ranges ranges, const Instruction& instruction,
                                                   Frame& frame) {
  Block* out = block_at(frame, instruction.out);
  put(select(lane_of(frame.action), ranges, ranges_in(out)), out);
}

template <Input input>
void load_of_action(const Instruction& instruction, Frame& frame) {
  put_in_own_lane(ranges_of<input>(frame.action_tallies[frame.action], frame), instruction, frame);
}

template <Input input>
void load_of_context(const Instruction& instruction, Frame& frame) {
  put(ranges_of<input>(frame.context_tallies[frame.context], frame),
      block_at(frame, instruction.out));
}

inline void load_frequency(const Instruction& instruction, Frame& frame) {
  const double visits = frame.visits[frame.action * frame.contexts + frame.context];
  put_in_own_lane(per_pull(points(four_of(visits)), frame.action_tallies[frame.action].count),
                  instruction, frame);
}

inline void load_round(const Instruction& instruction, Frame& frame) {
  put(points(four_of(frame.round)), frame.blocks + instruction.out.first);
}

inline void load_learned(const Instruction& instruction, Frame& frame) {
  put(points(four_of(frame.learned)), frame.blocks + instruction.out.first);
}

inline void load_seen(const Instruction& instruction, Frame& frame) {
  put(points(frame.context == frame.seen ? ones : zeros), block_at(frame, instruction.out));
}

template <Input input>
void load_of_own_regression(const Instruction& instruction, Frame& frame) {
  const Enclosure range = frame.regressions->enclosure(input, frame.action);
  put_in_own_lane({four_of(-range.low), four_of(range.high)}, instruction, frame);
}

inline void load_reward(const Instruction& instruction, Frame& frame) {
  put(cut_to(ranges_near(frame.reward, frame.total_error), frame.rewards),
      frame.blocks + instruction.out.first);
}

/// The values of a block's actions. Its spare lanes repeat the last action's.
template <class Value>
[[gnu::always_inline]] inline Four gathered(const Frame& frame, std::size_t block,
                                            const Value& value) {
  const Action first = block * lanes_in_block;
  const auto at = [&](Action action) __attribute__((always_inline)) {
    return value(action < frame.actions ? action : frame.actions - 1);
  };
  return Four{value(first), at(first + 1), at(first + 2), at(first + 3)};
}

template <Input input>
[[gnu::always_inline]] inline Ranges recent_ranges(const Frame& frame, std::size_t block) {
  const Four counts =
      gathered(frame, block, [&frame](Action a) { return frame.recent_tallies[a].count; });
  if constexpr (input == Input::recent_count) return points(counts);
  const Four totals =
      gathered(frame, block, [&frame](Action a) { return frame.recent_tallies[a].total; });
  const Four error = frame.total_error == 0
                         ? zeros
                         : magnitude(totals) * frame.total_error +
                               zero_unless(totals != 0, four_of(RoundedTally::least));
  const Four pulls = input == Input::recent_total ? ones : larger(counts, ones);
  return {(error - totals) / pulls, (error + totals) / pulls};
}

template <Input input>
void load_of_shared_regression(const Instruction& instruction, Frame& frame) {
  const Prediction* predictions = frame.regressions->shared_predictions();
  const auto [of_mean, of_variance] = frame.regressions->shared_error();
  for (std::size_t block = 0; block < frame.blocks_in_row; ++block) {
    const Four variances =
        gathered(frame, block, [predictions](Action a) { return predictions[a].variance; });
    const Four values =
        input == Input::shared_variance
            ? variances
            : gathered(frame, block, [predictions](Action a) { return predictions[a].mean; });
    const Four error =
        input == Input::shared_variance ? of_variance * variances : of_mean * root(variances);
    put(unknown_where(~((variances >= PredictionError::least_variance) & (error < 1e300)),
                      {error - values, error + values}),
        frame.blocks + instruction.out.first + block);
  }
}

/// Of an input that a round may change for every action.
template <Input input>
[[gnu::always_inline]] inline Ranges block_ranges(const Frame& frame, std::size_t block) {
  if constexpr (input == Input::played) {
    return points(
        zero_unless(actions_in_block(block) == static_cast<std::int64_t>(frame.played), ones));
  } else if constexpr (input == Input::probability) {
    return points(four_at(frame.chances + block * lanes_in_block));
  } else if constexpr (input == Input::pending) {
    return points(gathered(frame, block, [&frame](Action a) { return frame.pending[a]; }));
  } else {
    return recent_ranges<input>(frame, block);
  }
}

template <Input input>
[[gnu::always_inline]] inline void load_block(const Instruction& instruction, Frame& frame,
                                              std::size_t block) {
  put(block_ranges<input>(frame, block), frame.blocks + instruction.out.first + block);
}

template <Input input>
KernelPair loads_of_round() {
  return {[](const Instruction& instruction, Frame& frame) {
            load_block<input>(instruction, frame, frame.action / lanes_in_block);
          },
          [](const Instruction& instruction, Frame& frame) {
            for (std::size_t block = 0; block < frame.blocks_in_row; ++block)
              load_block<input>(instruction, frame, block);
          }};
}

template <Input input>
KernelPair shared_loads() {
  return {load_of_shared_regression<input>, load_of_shared_regression<input>};
}

inline KernelPair load_kernels(Input input) {
  using enum Input;
  // clang-format off
  switch (input) {
    case count:            return {load_of_action<count>};
    case total:            return {load_of_action<total>};
    case mean:             return {load_of_action<mean>};
    case variance:         return {load_of_action<variance>};
    case context_count:    return {load_of_context<count>};
    case context_total:    return {load_of_context<total>};
    case context_mean:     return {load_of_context<mean>};
    case context_variance: return {load_of_context<variance>};
    case frequency:        return {load_frequency};
    case round:            return {load_round};
    case reward:           return {load_reward};
    case played:           return loads_of_round<played>();
    case probability:      return loads_of_round<probability>();
    case seen:             return {load_seen};
    case learned:          return {load_learned};
    case pending:          return loads_of_round<pending>();
    case recent_count:     return loads_of_round<recent_count>();
    case recent_total:     return loads_of_round<recent_total>();
    case recent_mean:      return loads_of_round<recent_mean>();
    case ridge_mean:       return {load_of_own_regression<ridge_mean>};
    case ridge_variance:   return {load_of_own_regression<ridge_variance>};
    case shared_mean:      return shared_loads<shared_mean>();
    case shared_variance:  return shared_loads<shared_variance>();
    default:               return {};
  }
  // clang-format on
}

}  // namespace
}  // namespace banditcheck

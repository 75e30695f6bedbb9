#pragma once

#include <banditcheck/checks/simulation/lanes/rows.hpp>

namespace banditcheck {
namespace {

/// The values of a block's actions.
template <class Value>
[[gnu::always_inline]] inline Four gathered(const Frame& frame, std::size_t block,
                                            const Value& value) {
  const Action* actions = frame.lane_actions + block * lanes_in_block;
  return Four{value(actions[0]), value(actions[1]), value(actions[2]), value(actions[3])};
}

/// Around a number that is off by at most `share` of itself, and is 0 only if the truth is.
[[gnu::always_inline]] inline Ranges ranges_near(Four centre, double share) {
  if (share == 0) return points(centre);
  const Four error =
      magnitude(centre) * share + zero_unless(centre != 0, four_of(RoundedTally::least));
  return {error - centre, error + centre};
}

[[gnu::always_inline]] inline Ranges cut_to(Ranges a, RewardRange range) {
  return {smaller(a.down, four_of(-range.low)), smaller(a.up, four_of(range.high))};
}

/// It is 0 where the count is.
[[gnu::always_inline]] inline Ranges per_pull(Ranges sum, Four counts) {
  const Four pulls = larger(counts, ones);
  return {sum.down / pulls, sum.up / pulls};
}

/// `input` is one of an action's tallies, even if they are a context's. `read` gives a member of
/// four.
template <Input input, class Read>
[[gnu::always_inline]] inline Ranges tally_ranges(const Frame& frame, const Read& read) {
  if constexpr (input == Input::count) return points(read(&RoundedTally::count));
  if constexpr (input == Input::variance) {
    constexpr double share = RoundedTally::roundings * 0x1p-52;
    const Four variance = read(&RoundedTally::variance);
    const Four tiny = zero_unless(variance != 0, four_of(RoundedTally::least));
    return {smaller(variance * (share - 1) + tiny, zeros), variance * (share + 1) + tiny};
  }
  const Ranges total = ranges_near(read(&RoundedTally::total), frame.total_error);
  if constexpr (input == Input::total) return total;
  const Four counts = read(&RoundedTally::count);
  const Ranges mean = per_pull(total, counts);
  return frame.total_error == 0 ? mean : select(counts == 0, mean, cut_to(mean, frame.rewards));
}

template <Input input>
[[gnu::always_inline]] inline Ranges tally_ranges(const Frame& frame, const RoundedTally* tallies,
                                                  std::size_t block) {
  return tally_ranges<input>(
      frame, [&](double RoundedTally::* member) __attribute__((always_inline)) {
        return gathered(frame, block, [&](Action a) { return tallies[a].*member; });
      });
}

[[gnu::always_inline]] inline void put_in_own_lane(Ranges ranges, const Instruction& instruction,
                                                   Frame& frame) {
  Block* out = block_at(frame, instruction.out);
  put(select(own_lane(frame), ranges, ranges_in(out)), out);
}

template <Input input>
void load_of_context(const Instruction& instruction, Frame& frame) {
  const RoundedTally& tally = frame.context_tallies[frame.context];
  put(tally_ranges<input>(
          frame, [&tally](double RoundedTally::* member) { return four_of(tally.*member); }),
      block_at(frame, instruction.out));
}

inline void load_frequency(const Instruction& instruction, Frame& frame) {
  const double visits = frame.visits[frame.action * frame.contexts + frame.context];
  put_in_own_lane(
      per_pull(points(four_of(visits)), four_of(frame.action_tallies[frame.action].count)),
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
  const Ranges reward = ranges_near(copies_of(&frame.reward), frame.total_error);
  put(frame.total_error == 0 ? reward : cut_to(reward, frame.rewards),
      frame.blocks + instruction.out.first);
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

/// Of an input that each action has.
template <Input input>
[[gnu::always_inline]] inline Ranges block_ranges(const Frame& frame, std::size_t block) {
  if constexpr (input == Input::played) {
    return points(
        zero_unless(actions_in_block(block) == static_cast<std::int64_t>(frame.played), ones));
  } else if constexpr (input == Input::probability) {
    return points(four_at(frame.chances + block * lanes_in_block));
  } else if constexpr (input == Input::pending) {
    return points(gathered(frame, block, [&frame](Action a) { return frame.pending[a]; }));
  } else if constexpr (input >= Input::recent_count) {
    constexpr int offset = static_cast<int>(Input::recent_count) - static_cast<int>(Input::count);
    return tally_ranges<static_cast<Input>(static_cast<int>(input) - offset)>(
        frame, frame.recent_tallies, block);
  } else {
    return tally_ranges<input>(frame, frame.action_tallies, block);
  }
}

/// For one action it loads the whole block, since `Recall` lets the other lanes go stale.
template <Input input>
KernelPair block_loads() {
  return {[](const Instruction& instruction, Frame& frame) {
            const std::size_t block = frame.action / lanes_in_block;
            put(block_ranges<input>(frame, block), frame.blocks + instruction.out.first + block);
          },
          [](const Instruction& instruction, Frame& frame) {
            // Stores could change the frame, for all that the compiler knows.
            const Frame fixed = frame;
            const BlockOffset first = instruction.out.first;
            for (std::size_t block = 0; block < fixed.blocks_in_row; ++block)
              put(block_ranges<input>(fixed, block), fixed.blocks + first + block);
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
    case count:            return block_loads<count>();
    case total:            return block_loads<total>();
    case mean:             return block_loads<mean>();
    case variance:         return block_loads<variance>();
    case context_count:    return {load_of_context<count>};
    case context_total:    return {load_of_context<total>};
    case context_mean:     return {load_of_context<mean>};
    case context_variance: return {load_of_context<variance>};
    case frequency:        return {load_frequency};
    case round:            return {load_round};
    case reward:           return {load_reward};
    case played:           return block_loads<played>();
    case probability:      return block_loads<probability>();
    case seen:             return {load_seen};
    case learned:          return {load_learned};
    case pending:          return block_loads<pending>();
    case recent_count:     return block_loads<recent_count>();
    case recent_total:     return block_loads<recent_total>();
    case recent_mean:      return block_loads<recent_mean>();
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

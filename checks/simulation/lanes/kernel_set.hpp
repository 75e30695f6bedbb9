#pragma once

#include <banditcheck/checks/simulation/lanes/input_kernels.hpp>
#include <banditcheck/checks/simulation/lanes/operation_kernels.hpp>
#include <banditcheck/checks/simulation/lanes/rule_kernels.hpp>
#include <banditcheck/checks/simulation/lanes/slot_kernels.hpp>

namespace banditcheck {
namespace {

inline void repeat(const Instruction& instruction, Frame& frame) {
  const Action action = frame.action;
  const Context context = frame.context;
  const bool over_actions = (instruction.repeats & RowPlace::per_action) != 0;
  const bool over_contexts = (instruction.repeats & RowPlace::per_context) != 0;
  for (Context z = 0; z < (over_contexts ? frame.contexts : 1); ++z) {
    for (Action a = 0; a < (over_actions ? frame.actions : 1); ++a) {
      frame.focus(over_actions ? a : action, over_contexts ? z : context);
      instruction.repeated(instruction, frame);
    }
  }
  frame.focus(action, context);
}

inline KernelSet kernel_set() {
  return {.operation = operation_kernels,
          .with_product = kernel_with_product,
          .load = load_kernels,
          .check = {check_one, check_all},
          .keep = {keep_one<false>, keep_all<false>},
          .keep_rounded = {keep_one<true>, keep_all<true>},
          .repeat = repeat,
          .truths = truths_in,
          .top_of = top_of_row,
          .reaching = reaching,
          .best_rival = best_rival,
          .weigh = weigh_blocks,
          .share_out = share_out,
          .save = save_lanes,
          .restore_shared = restore_lanes<true>,
          .restore_own = restore_lanes<false>};
}

}  // namespace
}  // namespace banditcheck

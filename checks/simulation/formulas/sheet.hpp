#pragma once

#include <banditcheck/checks/simulation/formulas/plan.hpp>
#include <banditcheck/checks/simulation/formulas/simulated_facts.hpp>

namespace banditcheck {

/// The intervals of one run: of its slots, and of its formulas as they were last computed.
class Sheet {
 public:
  /// All must outlive it.
  Sheet(const FilePlan& laid_out, const SimulatedFacts& facts, Count horizon, LaneHelp* help)
      : plan(laid_out),
        blocks_(plan.blank),
        frame{
            .blocks = blocks_.data(),
            .actions = facts.actions.size(),
            .contexts = facts.contexts.size(),
            .blocks_in_row = plan.layout.blocks_in_row(),
            .help = help,
            .lane_actions = plan.lane_actions.data(),
            .action_tallies = facts.actions.data(),
            .context_tallies = facts.contexts.data(),
            .visits = facts.visits.data(),
            .recent_tallies = facts.recent.data(),
            .pending = facts.pending.data(),
            .regressions = &facts.regressions,
            .rewards = facts.rewards,
            .total_error = facts.has_exact_totals(horizon) ? 0 : RoundedTally::roundings * 0x1p-52,
            .round = 1} {
    frame.focus(0, 0);
    for (std::size_t lane = 0; lane <= (frame.actions - 1) % lanes_in_block; ++lane)
      frame.used_in_last.at(lane) = -1;
  }
  Sheet(const Sheet&) = delete;
  Sheet& operator=(const Sheet&) = delete;

  /// The processor must be rounding upward.
  [[gnu::always_inline]] void run(const Instructions& instructions) {
    ++edition;
    for (const Instruction& instruction : instructions) instruction.kernel(instruction, frame);
  }

  [[nodiscard]] RowPlace place_of(NodeId id) const { return plan.layout.of_node(id); }
  [[nodiscard, gnu::always_inline]] Enclosure at(RowPlace place, Action action,
                                                 Context context) const {
    return plan.layout.read(blocks_.data(), place, action, context);
  }
  [[nodiscard, gnu::always_inline]] Enclosure at(const Cell& cell) const {
    return at(place_of(cell.node), cell.action, cell.context);
  }
  [[nodiscard]] Block* row_of(RowPlace place, Context context) {
    return &blocks_[plan.layout.index(place, 0, context)];
  }
  void set(RowPlace place, Action action, Context context, Enclosure value) {
    plan.layout.write(blocks_.data(), place, action, context, value);
  }

  const FilePlan& plan;

 private:
  std::vector<Block> blocks_;

 public:
  Frame frame;
  /// Counts the times that instructions were run.
  Count edition = 0;
  /// Whether more has changed than one round does, so that the formulas must be computed afresh.
  bool is_stale = true;
};

}  // namespace banditcheck

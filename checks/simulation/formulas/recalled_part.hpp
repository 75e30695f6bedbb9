#pragma once

#include <banditcheck/checks/simulation/formulas/fleeting.hpp>
#include <banditcheck/checks/simulation/formulas/scheduler.hpp>

namespace banditcheck {

/// All that a node reads beside constants: the round, an action's count, or its other tallies too.
enum class RecallKey : std::uint8_t { round, count, tallies, none };

/// Nodes that are worth remembering, since they read little and cost much. Empty if none are.
struct RecalledPart {
  RecallKey key = RecallKey::none;
  Instructions instructions;
  /// Where the rows of those that are not fleeting begin.
  std::vector<BlockOffset> rows;

  [[nodiscard]] bool includes(NodeId id) const;
  void remove_from(Instructions& list) const;
};

/// Of those instructions. Asked for `tallies`, it takes only the `count` if nothing else is slow.
RecalledPart recalled_part(const Graph& graph, RecallKey key, const Instructions& all,
                           const FleetingNodes& fleeting);

}  // namespace banditcheck

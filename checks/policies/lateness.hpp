#pragma once

#include <banditcheck/checks/conformance/domain.hpp>

#include <algorithm>
#include <limits>
#include <optional>

namespace banditcheck {

/// The delay of an outcome that never comes.
inline constexpr Count never_learned = std::numeric_limits<Count>::max();

/// When a policy learns the outcomes of its moves.
struct Lateness {
  /// It learns only after every so many rounds.
  Count batch = 1;
  /// Present if outcomes come late: by how many moves, where the delays are ours to draw.
  std::optional<Range> delay = {};

  [[nodiscard]] bool is_late() const { return batch > 1 || delay; }
  /// The most moves that are made while an outcome is on its way.
  [[nodiscard]] Count lag() const { return batch - 1 + (delay ? delay->high : 0); }
  /// The round after which the outcome of a round is learned, if it comes so many moves late.
  [[nodiscard]] Count due(Count round, Count moves_late) const {
    if (moves_late == never_learned) return never_learned;
    return (round + moves_late + batch - 1) / batch * batch;
  }
};

}  // namespace banditcheck

#pragma once

#include <cstdint>
#include <functional>
#include <string_view>

namespace banditcheck {

/// Plays one run again, and gives the digest of its moves. Throws `OutOfTime`.
using Replay = std::function<std::uint64_t()>;

/// Whether a process's earlier runs changed the moves of a late one: fresh processes agree with
/// each other, but not with it. A program that draws from the system's entropy passes, since its
/// fresh processes disagree.
bool depends_on_earlier_runs(std::uint64_t late_moves, const Replay& in_fresh_process,
                             const Replay& in_same_process);

inline constexpr std::string_view dependent_runs =
    "the program's runs are not independent: fresh processes agree with each other on a late run, "
    "but not with the one that had played earlier runs. `start` must reset everything, and any "
    "random generator must be seeded from its `seed`";

}  // namespace banditcheck

#pragma once

#include <banditcheck/checks/experiments/results.hpp>
#include <banditcheck/checks/text/text.hpp>

namespace banditcheck {

/// What one unsharded `simulate` would have found. Throws `std::invalid_argument` naming every
/// shard that is missing, repeated, cut short or from another job.
Results merge_shards(const Strings& paths);

}  // namespace banditcheck

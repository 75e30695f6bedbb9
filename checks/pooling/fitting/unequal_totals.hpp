#pragma once

#include <banditcheck/checks/pooling/fitting/log_counts.hpp>

namespace banditcheck {

/// Whether actions differ within contexts by far more than chance, if time is ignored. Drift can
/// cause that, so it is no evidence; it only keeps us from saying that the log shows no difference.
bool do_totals_differ(const LogCounts& counts);

}  // namespace banditcheck

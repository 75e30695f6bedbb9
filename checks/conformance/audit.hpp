#pragma once

#include <banditcheck/checks/conformance/judgement.hpp>
#include <banditcheck/checks/conformance/runs/trace_log.hpp>

namespace banditcheck {

/// Judges every run of a trace, up to the first deviation. The whole file is read even so, since
/// bad input outranks a deviation.
Judgement audit(const TraceLog& trace, const Terms& terms);

}  // namespace banditcheck

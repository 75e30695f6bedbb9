#pragma once

#include <banditcheck/checks/conformance/judgement.hpp>
#include <banditcheck/checks/conformance/judging/trace_log.hpp>

namespace banditcheck {

/// Judges every run of a trace, up to the first deviation in the file's order. The whole file is
/// read even so, since bad input outranks a deviation.
Judgement audit(const TraceLog& trace, const AnyPolicy& policy, const Leniency& leniency);

}  // namespace banditcheck

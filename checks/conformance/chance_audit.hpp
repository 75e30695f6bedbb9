#pragma once

#include <banditcheck/checks/conformance/judgement.hpp>
#include <banditcheck/checks/conformance/judging/trace_log.hpp>
#include <banditcheck/checks/conformance/search/episode.hpp>

namespace banditcheck {

/// `audit` for a randomised policy.
Judgement audit_by_betting(const TraceLog& trace, const Referee& referee);

}  // namespace banditcheck

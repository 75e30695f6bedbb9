#pragma once

#include <banditcheck/checks/conformance/audit.hpp>
#include <banditcheck/checks/conformance/identify/identification.hpp>

namespace banditcheck {

/// Judges the log against the terms' policy.
using LogJudge = std::function<Judgement(const Terms&)>;

/// Which policies a log may have come from. Each has passed `judge`. The terms are as for a
/// program.
Identification identify(const AuditedLog& trace, const Terms& terms, const LogJudge& judge);

}  // namespace banditcheck

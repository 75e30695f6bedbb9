#pragma once

#include <banditcheck/checks/cli/command.hpp>
#include <banditcheck/checks/conformance/judgement.hpp>
#include <banditcheck/checks/logs/trace_log.hpp>

#include <memory>

namespace banditcheck {

// What `audit` and `identify` do alike with a log.

/// `--range` and `--first-index`.
std::vector<Option> trace_reading_options();

/// Reads what the terms' policy needs. If the log says when outcomes came, that policy learns so
/// late.
std::unique_ptr<TraceLog> open_trace(const Arguments& arguments, Terms& terms);

/// Also `incomplete` if the log seems to hide an action.
Judgement audit_trace(const TraceLog& trace, const Terms& terms, const Announcer& announce = {});

/// What was assumed in reading it, as sentences.
Strings notes_on(const TraceLog& trace);

/// `action_names` and `context_names`.
void add_names(Answer& answer, const TraceLog& trace);

}  // namespace banditcheck

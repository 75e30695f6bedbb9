#pragma once

#include <banditcheck/checks/pooling/fitting/log_study.hpp>

namespace banditcheck {

/// Why pooling is unsafe, or why that is unknown.
std::string pooling_reason(const LogStudy& study);
/// How far apart two actions' chances of a reward may be in one context; 1 if nothing bounds it.
double allowed_difference(const LogStudy& study);
/// As "1", or as a range such as "[5, 80]".
std::string values_text(const SeenDifference& seen);

std::string evidence_sentence(const LogStudy& study);
std::string drift_sentence(const LogStudy& study);
/// Empty if the log's values are rewards as they stand, or are all the same.
std::string units_sentence(const ScoreScale& scale);
/// With enough digits to tell it from the log's other values.
std::string readable_value(double value, const ScoreScale& scale);

inline constexpr std::string_view unrecorded_causes =
    "If the actions depended on something unrecorded, the log answers a different question: what "
    "went with an action, not what it causes.";

}  // namespace banditcheck

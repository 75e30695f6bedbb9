#pragma once

#include <banditcheck/checks/policies/exact_run.hpp>

namespace banditcheck {

/// An enclosure's middle stands for its number if it is this narrow, as a share of that number.
inline constexpr double narrow_share = 1e-9;

// These try the enclosures of a run that has advanced to `round`, and then the precise values of
// that moment. They throw `std::invalid_argument` if the formulas give no chances.

/// The chance of playing uniformly in place of the rule.
double exact_explore(const Setting& setting, ExactRun& run, PreciseValues& precise, Count round);

/// Of a phase with `weights`: by action, with `explore` included.
void exact_chances(const Setting& setting, ExactRun& run, PreciseValues& precise, Count round,
                   std::vector<double>& chances);

}  // namespace banditcheck

#pragma once

#include <banditcheck/checks/experiments/experiment.hpp>

#include <string>
#include <string_view>

namespace banditcheck {

/// Reads `NAME[:option=value,…]` for any shipped policy. Throws `std::invalid_argument`.
Contender parse_contender(std::string_view text);
/// The same, but refuses a randomised policy.
PolicySpec parse_policy(std::string_view text);

/// The shortest text that reads back as `policy`.
std::string name_of(const PolicySpec& policy);

}  // namespace banditcheck

#pragma once

#include <banditcheck/checks/text/text.hpp>
#include <banditcheck/reference/policy_spec.hpp>

#include <string>
#include <string_view>

namespace banditcheck {

/// Whether it is one of the paper's policies, with only such options as the reference has.
bool names_a_twin(std::string_view text);

/// Reads `NAME[:option=value,…]` for one of the paper's policies. Throws
/// `std::invalid_argument`.
PolicySpec parse_policy(std::string_view text);

/// The shortest text that reads back as `policy`.
std::string name_of(const PolicySpec& policy);

}  // namespace banditcheck

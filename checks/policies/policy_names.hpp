#pragma once

#include <banditcheck/checks/text/text.hpp>
#include <banditcheck/reference/policy_spec.hpp>

#include <string>
#include <string_view>

namespace banditcheck {

/// The names of the randomised policies, which only `parse_contender` reads.
const Strings& randomised_names();

/// Reads `NAME[:option=value,…]` for a deterministic policy. Throws `std::invalid_argument`.
PolicySpec parse_policy(std::string_view text);

/// The shortest text that reads back as `policy`.
std::string name_of(const PolicySpec& policy);

}  // namespace banditcheck

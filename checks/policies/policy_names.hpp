#pragma once

#include <banditcheck/checks/text/text.hpp>
#include <banditcheck/reference/policy_spec.hpp>

#include <string>
#include <string_view>

namespace banditcheck {

/// Whether the name, without options, is one that `parse_policy` reads.
bool is_built_in(const std::string& name);

/// Reads `NAME[:option=value,…]` for a built-in deterministic policy. Throws
/// `std::invalid_argument`.
PolicySpec parse_policy(std::string_view text);

/// The shortest text that reads back as `policy`.
std::string name_of(const PolicySpec& policy);

}  // namespace banditcheck

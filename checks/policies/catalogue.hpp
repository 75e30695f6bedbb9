#pragma once

#include <banditcheck/checks/policies/compiled_policy.hpp>

#include <map>

namespace banditcheck {

/// The text of each file in policies/catalogue/, by name.
const std::map<std::string, std::string_view>& catalogue();

// These throw `std::invalid_argument`.

/// Reads the text of a policy file. `options` are those after the colon, if there is one.
PolicyFile parse_policy_file(const std::string& name, std::string_view text,
                             std::optional<std::string_view> options = {});
/// Reads `NAME[:option=value,…]` or `FILE.json[:name=formula,…]`.
PolicyFile read_policy(const std::string& text);
/// The catalogue's file for one of the paper's policies.
PolicyFile file_of(const PolicySpec& twin);

/// The file that a policy's text names, if it names one.
std::optional<std::string> policy_path_in(const std::string& text);

}  // namespace banditcheck

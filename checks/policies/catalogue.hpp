#pragma once

#include <banditcheck/checks/policies/compiled_policy.hpp>
#include <map>

namespace banditcheck {

/// The text of each file in policies/catalogue/, by name. The built-in policies have one too, which
/// is used only when it is asked for as a file.
const std::map<std::string, std::string_view>& catalogue();

/// Reads the text of a policy file. `options` are those after the colon, if there is one.
/// Throws `std::invalid_argument`.
PolicyFile parse_policy_file(const std::string& name, std::string_view text,
                             std::optional<std::string_view> options = {});

/// The catalogue's `NAME[:option=value,…]`.
PolicyFile catalogue_policy(const std::string& typed);

}  // namespace banditcheck

#pragma once

#include <banditcheck/checks/text/name_entry.hpp>

namespace banditcheck {

/// Every policy that has a name.
std::vector<NameEntry> policy_entries();

}  // namespace banditcheck

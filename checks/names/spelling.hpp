#pragma once

#include <string>
#include <string_view>

namespace banditcheck {

/// The same for all spellings of a name: in any letter case of any script, in any of Unicode's
/// equivalent or compatible forms, and with or without invisible marks. Throws
/// `std::invalid_argument` if the name is not UTF-8.
std::string folded(std::string_view name);

}  // namespace banditcheck

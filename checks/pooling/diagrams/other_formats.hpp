#pragma once

#include <string_view>

namespace banditcheck {

/// Throws `std::invalid_argument` with the format's name and a way to convert it, if this is a
/// graph or a network in a known format that `import` does not read.
void refuse_other_format(std::string_view text);

}  // namespace banditcheck

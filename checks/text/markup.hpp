#pragma once

#include <string>
#include <string_view>

namespace banditcheck {

/// `text` as it must be written to stay text in XML or HTML, inside or outside an attribute.
std::string escape_markup(std::string_view text);

}  // namespace banditcheck

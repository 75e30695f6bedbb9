#include <banditcheck/checks/text/json.hpp>
#include <banditcheck/checks/text/markup.hpp>

#include <fmt/core.h>

namespace banditcheck {

std::string escape_markup(std::string_view text) {
  std::string escaped;
  for (const char c : valid_utf8(text)) {
    if (std::string_view("<>&\"'").find(c) != std::string_view::npos) {
      escaped += fmt::format("&#{};", static_cast<int>(c));
    } else if (static_cast<unsigned char>(c) < ' ' && c != '\n' && c != '\t') {
      escaped += "\uFFFD";  // XML has no way to write the other control characters.
    } else {
      escaped += c;
    }
  }
  return escaped;
}

}  // namespace banditcheck

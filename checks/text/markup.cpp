#include <banditcheck/checks/text/json.hpp>
#include <banditcheck/checks/text/markup.hpp>

#include <fmt/format.h>

namespace banditcheck {

std::string escape_markup(std::string_view text) {
  const std::string valid = valid_utf8(text);
  std::string escaped;
  for (std::string_view rest = valid; !rest.empty(); rest.remove_prefix(1)) {
    const char c = rest.front();
    if (std::string_view("<>&\"'").find(c) != std::string_view::npos) {
      escaped += fmt::format("&#{};", static_cast<int>(c));
    } else if (static_cast<unsigned char>(c) < ' ' && c != '\n' && c != '\t') {
      escaped += "\uFFFD";  // XML has no way to write the other control characters,
    } else if (rest.starts_with("\xEF\xBF\xBE") || rest.starts_with("\xEF\xBF\xBF")) {
      escaped += "\uFFFD";  // nor U+FFFE and U+FFFF.
      rest.remove_prefix(2);
    } else {
      escaped += c;
    }
  }
  return escaped;
}

}  // namespace banditcheck

#include <fmt/format.h>
#include <banditcheck/checks/system/console.hpp>
#include <cerrno>
#include <cstdio>
#include <system_error>

namespace banditcheck {

std::string printable(std::string_view text) {
  std::string shown;
  for (std::size_t i = 0; i < text.size(); ++i) {
    const auto byte = static_cast<unsigned char>(text[i]);
    const auto next = static_cast<unsigned char>(i + 1 < text.size() ? text[i + 1] : '\0');
    if (byte == '\r' && next == '\n') continue;
    if (byte == 0xC2 && next >= 0x80 && next < 0xA0) {  // U+0080 to U+009F are control codes too.
      shown += fmt::format("\\u{:04x}", next);
      ++i;
    } else if ((byte < ' ' && byte != '\n' && byte != '\t') || byte == 0x7F) {
      shown += fmt::format("\\x{:02x}", byte);
    } else {
      shown += text[i];
    }
  }
  return shown;
}

void write_stdout(std::string_view text) {
  if (std::fwrite(text.data(), 1, text.size(), stdout) != text.size() || std::fflush(stdout) != 0) {
    throw std::system_error(errno, std::generic_category(), "cannot write the standard output");
  }
}

void tell_user(std::string_view line) { std::fputs((printable(line) + '\n').c_str(), stderr); }

}  // namespace banditcheck

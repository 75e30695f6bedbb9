#include <banditcheck/checks/names/spelling.hpp>

#include <banditcheck/checks/text/errors.hpp>

#include <utf8proc.h>
#include <cstdlib>
#include <memory>
#include <span>
#include <vector>

namespace banditcheck {

std::string folded(std::string_view name) {
  const std::vector<utf8proc_uint8_t> bytes(name.begin(), name.end());
  utf8proc_uint8_t* mapped = nullptr;
  const utf8proc_ssize_t size = utf8proc_map(
      bytes.data(), std::ssize(bytes), &mapped,
      static_cast<utf8proc_option_t>(UTF8PROC_STABLE | UTF8PROC_COMPOSE | UTF8PROC_COMPAT |
                                     UTF8PROC_CASEFOLD | UTF8PROC_IGNORE));
  const std::unique_ptr<utf8proc_uint8_t, decltype(&std::free)> owner(mapped, &std::free);
  if (size < 0) refuse("a name is not UTF-8 text; save the file as UTF-8");
  const std::span result(mapped, static_cast<std::size_t>(size));
  return {result.begin(), result.end()};
}

}  // namespace banditcheck

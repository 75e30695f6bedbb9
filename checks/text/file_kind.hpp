#pragma once

#include <cstdint>
#include <stdexcept>
#include <string_view>

namespace banditcheck {

enum class FileKind : std::uint8_t { environment, results, trace, network, policy };

/// Throws `std::invalid_argument`, saying what was expected, if `text` begins as a file of
/// another kind does.
void refuse_other_kind(std::string_view text, FileKind expected);

/// Calls `read`. If that refuses `text`, and it is of another kind, that is the cause given.
template <class Read>
auto read_as(FileKind expected, std::string_view text, const Read& read) {
  try {
    return read();
  } catch (const std::invalid_argument&) {
    refuse_other_kind(text, expected);
    throw;
  }
}

}  // namespace banditcheck

#pragma once

#include <string>
#include <string_view>

namespace banditcheck {

/// `text` with the control codes that a terminal would obey spelled out, as "\x1b".
std::string printable(std::string_view text);

/// Throws `std::system_error` if the write fails.
void write_stdout(std::string_view text);

/// Writes a line to stderr, made printable.
void tell_user(std::string_view line);

}  // namespace banditcheck

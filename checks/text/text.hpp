#pragma once

#include <banditcheck/checks/numeric/interval.hpp>
#include <banditcheck/reference/rational.hpp>

#include <string>
#include <string_view>
#include <vector>

namespace banditcheck {

using Strings = std::vector<std::string>;

std::string_view trim(std::string_view text);
std::string lower_case(std::string_view text);
/// The trimmed pieces between separators.
Strings split(std::string_view text, char separator);
std::string join(const Strings& pieces, std::string_view separator);

/// A user's text for a message: in quotes, cut short, with control characters escaped.
std::string quote(std::string_view text);
/// A hint that follows "unknown X": the nearest of `known`, or a list of them.
std::string suggest(std::string_view unknown, const Strings& known);
/// `text` with a full stop, unless it is a question.
inline std::string as_sentence(const std::string& text) {
  return text.ends_with('?') ? text : text + ".";
}

/// The words as a command line that a POSIX shell reads back unchanged.
std::string shell_command(const Strings& words);

std::string with_commas(Count count);
/// As "1e15" for a round count of a million or more, and otherwise in plain digits.
std::string short_count(Count count);
/// About four significant digits.
std::string readable(double value);
/// Its ends are rounded outward, so that what is printed still holds the truth.
std::string readable(Interval interval);
/// To so many significant digits, and never past the value on the wrong side.
std::string rounded_down(double value, int digits = 4);
std::string rounded_up(double value, int digits = 4);

/// Rows of cells in aligned columns.
std::string columns(const std::vector<Strings>& rows, std::string_view indent = "");

}  // namespace banditcheck

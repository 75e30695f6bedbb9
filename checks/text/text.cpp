#include <banditcheck/checks/text/numbers.hpp>
#include <banditcheck/checks/text/text.hpp>
#include <boost/algorithm/string/erase.hpp>

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <boost/algorithm/string/case_conv.hpp>
#include <boost/algorithm/string/replace.hpp>

#include <algorithm>
#include <cmath>
#include <locale>
#include <numeric>

namespace banditcheck {
namespace {

std::size_t edit_distance(std::string_view a, std::string_view b) {
  std::vector<std::size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (const char letter : a) {
    std::size_t diagonal = row[0]++;
    for (std::size_t j = 1; j <= b.size(); ++j) {
      const std::size_t replaced = diagonal + (letter == b[j - 1] ? 0 : 1);
      diagonal = row[j];
      row[j] = std::min({replaced, row[j] + 1, row[j - 1] + 1});
    }
  }
  return row.back();
}

std::size_t code_points(std::string_view text) {
  return static_cast<std::size_t>(
      std::ranges::count_if(text, [](char byte) { return (byte & 0xC0) != 0x80; }));
}

/// Such a value is printed whole, with commas, where four digits are asked for.
bool is_in_thousands(double value, int digits) {
  return digits == 4 && std::abs(value) >= 1000 && std::abs(value) < 1e6;
}

std::string with_digits(double value, int digits) {
  if (std::isnan(value)) return "-";
  if (is_in_thousands(value, digits)) return with_commas(std::llround(value));
  std::string text = fmt::format("{:.{}g}", value, digits);
  boost::replace_first(text, "e+", "e");
  boost::replace_first(text, "e0", "e");
  boost::replace_first(text, "e-0", "e-");
  return text;
}

/// The greatest number, not above `value`, that `with_digits` prints in full.
double round_down(double value, int digits) {
  if (value == 0 || !std::isfinite(value)) return value;
  if (is_in_thousands(value, digits)) return std::floor(value);
  const double nearest = parse_rational(fmt::format("{:.{}e}", value, digits - 1)).to_double();
  if (nearest <= value) return nearest;
  return nearest - std::pow(10.0, std::floor(std::log10(std::abs(value))) - digits + 1);
}

}  // namespace

std::string_view trim(std::string_view text) {
  const auto is_blank = [](char c) { return c == ' ' || (c >= '\t' && c <= '\r'); };
  while (!text.empty() && is_blank(text.front())) text.remove_prefix(1);
  while (!text.empty() && is_blank(text.back())) text.remove_suffix(1);
  return text;
}

std::string lower_case(std::string_view text) {
  return boost::to_lower_copy(std::string(text), std::locale::classic());
}

Strings split(std::string_view text, char separator) {
  Strings pieces;
  for (std::size_t start = 0; start <= text.size();) {
    const std::size_t end = std::min(text.find(separator, start), text.size());
    pieces.emplace_back(trim(text.substr(start, end - start)));
    start = end + 1;
  }
  return pieces;
}

std::string join(const Strings& pieces, std::string_view separator) {
  return fmt::to_string(fmt::join(pieces, separator));
}

std::string quote(std::string_view text) {
  constexpr std::size_t longest = 80;
  return fmt::format("{:?}{}", text.substr(0, longest), text.size() > longest ? "..." : "");
}

std::string suggest(std::string_view unknown, const Strings& known) {
  if (known.empty()) return "there are none";
  // People often leave out a name's hyphens.
  const auto letters_of = [](std::string_view name) {
    return boost::erase_all_copy(lower_case(name.substr(0, 80)), "-");
  };
  const std::string typed = letters_of(unknown);
  const auto distance = [&](const std::string& name) {
    return edit_distance(typed, letters_of(name));
  };
  const std::string nearest = *std::ranges::min_element(known, {}, distance);
  if (known.size() > 12 || distance(nearest) <= (typed.size() + 2) / 3) {
    return fmt::format("did you mean {}?", quote(nearest));
  }
  return "expected one of " + join(known, ", ");
}

std::string shell_command(const Strings& words) {
  constexpr std::string_view safe =
      "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-+=:,./@%";
  Strings quoted;
  for (const std::string& word : words) {
    const bool is_safe = !word.empty() && word.find_first_not_of(safe) == std::string::npos;
    quoted.push_back(is_safe ? word : "'" + boost::replace_all_copy(word, "'", R"('\'')") + "'");
  }
  return join(quoted, " ");
}

std::string with_commas(Count count) {
  if (count < 0) return "-" + with_commas(-count);
  return fmt::format("{}", fmt::group_digits(count));
}

std::string short_count(Count count) {
  const std::string digits = std::to_string(count);
  const std::size_t zeros = digits.size() - 1 - digits.find_last_not_of('0');
  if (count == 0 || zeros < 6) return std::to_string(count);
  return fmt::format("{}e{}", digits.substr(0, digits.size() - zeros), zeros);
}

std::string readable(double value) { return with_digits(value, 4); }

std::string rounded_down(double value, int digits) {
  return with_digits(round_down(value, digits), digits);
}

std::string rounded_up(double value, int digits) {
  return with_digits(-round_down(-value, digits), digits);
}

std::string readable(Interval interval) {
  return fmt::format("[{}, {}]", rounded_down(interval.low), rounded_up(interval.high));
}

std::string columns(const std::vector<Strings>& rows, std::string_view indent) {
  std::vector<std::size_t> widths;
  for (const Strings& row : rows) {
    widths.resize(std::max(widths.size(), row.size()));
    for (std::size_t i = 0; i < row.size(); ++i) {
      widths[i] = std::max(widths[i], std::min<std::size_t>(60, code_points(row[i])));
    }
  }
  std::string text;
  for (const Strings& row : rows) {
    std::string line(indent);
    for (std::size_t i = 0; i < row.size(); ++i) line += fmt::format("{:{}}  ", row[i], widths[i]);
    text += line.substr(0, line.find_last_not_of(' ') + 1) + '\n';
  }
  return text;
}

}  // namespace banditcheck

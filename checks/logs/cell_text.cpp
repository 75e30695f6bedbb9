#include <banditcheck/checks/logs/cell_text.hpp>

#include <banditcheck/checks/names/spelling.hpp>
#include <banditcheck/checks/text/csv_writer.hpp>
#include <banditcheck/checks/text/errors.hpp>
#include <banditcheck/checks/text/json.hpp>
#include <banditcheck/checks/text/numbers.hpp>

#include <algorithm>
#include <cctype>

namespace banditcheck {

Rational parse_cell_number(std::string_view cell) {
  if (cell.empty() || is_word(cell)) {
    const std::string word = lower_case(cell);
    if (word == "true" || word == "false") return word == "true" ? 1 : 0;
    if (is_missing_value(word)) refuse("the value is missing");
  }
  const std::size_t comma = cell.find(',');
  if (cell.find_first_not_of("0123456789.+-,/eE ") != std::string_view::npos ||
      (comma != std::string_view::npos && cell.find_first_of(".,") != cell.find_last_of(".,"))) {
    refuse("{} is not a number in plain digits, without a unit or a thousands separator",
           quote(cell));
  }
  if (comma == std::string_view::npos) return parse_rational(cell);
  std::string with_point(cell);
  with_point[comma] = '.';
  return parse_rational(with_point);
}

std::optional<Rational> number_in(std::string_view cell) {
  // Most words are spared the cost of an exception.
  if (cell.find_first_of("0123456789+-.,tTfF") != 0) return {};
  try {
    return parse_cell_number(cell);
  } catch (const std::invalid_argument&) {
    return {};
  }
}

std::optional<Rational> whole_number_in(std::string_view name) {
  auto number = name.find('/') == std::string_view::npos ? number_in(name) : std::nullopt;
  return number && number->denominator() == 1 ? number : std::nullopt;
}

bool is_missing_value(std::string_view cell) {
  return std::ranges::count(Strings{"", "na", "nan", "null", "none", "missing"}, lower_case(cell)) >
         0;
}

std::optional<bool> truth_letter_in(std::string_view cell) {
  if (cell == "t" || cell == "T") return true;
  if (cell == "f" || cell == "F") return false;
  return {};
}

bool holds_value(std::string_view cell) {
  return truth_letter_in(cell).has_value() || number_in(cell).has_value();
}

bool could_part_thousands(std::string_view number) {
  if (number.starts_with('-') || number.starts_with('+')) number.remove_prefix(1);
  const std::size_t place = number.find_first_of(".,");
  return place >= 1 && place <= 3 && number.size() == place + 4 && !number.starts_with('0') &&
         is_place(number.substr(0, place)) && is_place(number.substr(place + 1));
}

bool is_word(std::string_view cell) {
  return !cell.empty() && (std::isalpha(static_cast<unsigned char>(cell.front())) != 0 ||
                           (cell.front() & 0x80) != 0);
}

std::string spelling_key(std::string_view name) {
  const std::string plain(trim(folded(with_plain_line_ends(name))));
  const auto whole = whole_number_in(plain);
  return whole ? whole->to_string() : plain;
}

std::string column_key(std::string_view name) {
  const bool is_ascii = std::ranges::none_of(name, [](char byte) { return (byte & 0x80) != 0; });
  return is_ascii ? lower_case(name) : std::string(trim(folded(valid_utf8(name))));
}

bool is_place(std::string_view name) {
  return !name.empty() && name.size() < 7 &&
         name.find_first_not_of("0123456789") == std::string_view::npos;
}

}  // namespace banditcheck

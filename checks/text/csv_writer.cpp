#include <banditcheck/checks/text/csv_writer.hpp>

#include <csv.h>

namespace banditcheck {
namespace {

/// Text that looks guarded already is guarded again, so that the guard can be taken off.
bool needs_formula_guard(std::string_view text) {
  const std::size_t first = text.find_first_not_of('\'');
  return first != std::string_view::npos && text.find_first_of("=+-@\t\r") == first;
}

}  // namespace

std::string_view without_formula_guard(std::string_view cell) {
  return cell.substr(cell.starts_with('\'') && needs_formula_guard(cell) ? 1 : 0);
}

std::string with_plain_line_ends(std::string_view text) {
  std::string plain;
  for (std::size_t i = 0; i < text.size(); ++i) {
    if (!text.substr(i).starts_with("\r\n")) plain += text[i] == '\r' ? '\n' : text[i];
  }
  return plain;
}

std::string csv_cell(std::string_view text) {
  std::string plain = needs_formula_guard(text) ? "'" : "";
  plain += text;
  if (plain.find_first_of(",;\t\"\r\n") == std::string::npos) return plain;
  std::string cell(csv_write(nullptr, 0, plain.data(), plain.size()), '\0');
  csv_write(cell.data(), cell.size(), plain.data(), plain.size());
  return cell;
}

}  // namespace banditcheck

#include <banditcheck/checks/text/csv_writer.hpp>

#include <csv.h>

namespace banditcheck {

std::string csv_cell(std::string_view text) {
  std::string plain = text.find_first_of("=+-@\t\r") == 0 ? "'" : "";
  plain += text;
  if (plain.find_first_of(",;\t\"\r\n") == std::string::npos) return plain;
  std::string cell(csv_write(nullptr, 0, plain.data(), plain.size()), '\0');
  csv_write(cell.data(), cell.size(), plain.data(), plain.size());
  return cell;
}

}  // namespace banditcheck

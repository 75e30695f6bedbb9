#include <banditcheck/checks/logs/csv_parser.hpp>

#include <banditcheck/checks/text/errors.hpp>
#include <banditcheck/checks/text/limits.hpp>

#include <csv.h>

#include <new>
#include <utility>

namespace banditcheck {

void CsvParser::Free::operator()(csv_parser* parser) const {
  csv_free(parser);
  delete parser;
}

CsvParser::CsvParser(char separator) : parser_(new csv_parser), separator_(separator) {
  csv_init(parser_.get(), 0);
  csv_set_delim(parser_.get(), static_cast<unsigned char>(separator));
  csv_set_blk_size(parser_.get(), 1 << 14);
}

bool CsvParser::feed(std::string_view line) {
  row_bytes_ = row_is_complete_ ? line.size() : row_bytes_ + 1 + line.size();
  if (std::exchange(row_is_complete_, false)) used_ = 0;
  if (row_bytes_ > limits::line_bytes) refuse("a quoted cell runs past the limit of 1 MB");
  parse(line);
  parse("\n");
  return row_is_complete_;
}

// When not strict, libcsv stays within a cell after a misplaced closing quote, and swallows rows.
// So it is lenient for one byte at a time, and only in a cell that is not quoted.
void CsvParser::parse(std::string_view text) {
  for (;;) {
    text.remove_prefix(parse_with(CSV_STRICT, text));
    if (text.empty()) return;
    if (csv_error(parser_.get()) != CSV_EPARSE) throw std::bad_alloc();
    if (parser_->quoted != 0)
      refuse("a quote is out of place; within a quoted cell, a quote is written twice");
    met_bare_quote_ = true;
    text.remove_prefix(parse_with(0, text.substr(0, 1)));
  }
}

std::size_t CsvParser::parse_with(unsigned char strictness, std::string_view text) {
  const auto on_cell = [](void* bytes, std::size_t size, void* data) noexcept {
    auto& self = *static_cast<CsvParser*>(data);
    // Only an empty cell without quotes comes as null.
    if (bytes == nullptr && self.separator_ == ' ') return;
    if (self.used_ == self.cells_.size()) self.cells_.emplace_back();
    self.cells_[self.used_++] = trim({static_cast<const char*>(bytes), size});
  };
  const auto on_row = [](int /*ending*/, void* data) noexcept {
    static_cast<CsvParser*>(data)->row_is_complete_ = true;
  };
  csv_set_opts(parser_.get(), strictness | CSV_REPALL_NL | CSV_EMPTY_IS_NULL);
  return csv_parse(parser_.get(), text.data(), text.size(), on_cell, on_row, this);
}

}  // namespace banditcheck

#include <banditcheck/checks/text/csv_reader.hpp>
#include <banditcheck/checks/text/errors.hpp>
#include <banditcheck/checks/text/limits.hpp>

#include <csv.h>

#include <algorithm>

namespace banditcheck {

LineReader::LineReader(const std::string& path) : file_(path), unread_(file_.read()) {
  if (unread_.starts_with("\xEF\xBB\xBF")) unread_.remove_prefix(3);
  if (unread_.find('\0') != std::string_view::npos) refuse("not UTF-8 text; save it as UTF-8 CSV");
}

std::optional<std::string_view> LineReader::next() {
  line_.clear();
  ++number_;
  while (!unread_.empty() || !(unread_ = file_.read()).empty()) {
    if (std::exchange(after_return_, false) && unread_.starts_with('\n')) unread_.remove_prefix(1);
    const auto* end = std::ranges::find_if(unread_, [](char c) { return c == '\n' || c == '\r'; });
    line_.append(unread_.begin(), end);
    if (line_.size() > limits::line_bytes) refuse("the line is past the limit of 1 MB");
    const bool ended = end != unread_.end();
    after_return_ = ended && *end == '\r';
    unread_ = {end + (ended ? 1 : 0), unread_.end()};
    if (ended) return line_;
  }
  return line_.empty() ? std::nullopt : std::optional<std::string_view>(line_);
}

void CsvParser::Free::operator()(csv_parser* parser) const {
  csv_free(parser);
  delete parser;
}

CsvParser::CsvParser(char separator) : parser_(new csv_parser), separator_(separator) {
  csv_init(parser_.get(), CSV_STRICT | CSV_REPALL_NL);
  csv_set_delim(parser_.get(), static_cast<unsigned char>(separator));
  csv_set_blk_size(parser_.get(), 1 << 14);
}

bool CsvParser::feed(std::string_view line) {
  if (std::exchange(row_is_complete_, false)) used_ = row_bytes_ = 0;
  row_bytes_ += line.size();
  if (row_bytes_ > limits::line_bytes) refuse("a quoted cell runs past the limit of 1 MB");
  const auto on_cell = [](void* text, std::size_t size, void* data) noexcept {
    auto& self = *static_cast<CsvParser*>(data);
    if (size == 0 && self.separator_ == ' ') return;
    if (self.used_ == self.cells_.size()) self.cells_.emplace_back();
    self.cells_[self.used_++] = trim({static_cast<const char*>(text), size});
  };
  const auto on_row = [](int /*ending*/, void* data) noexcept {
    static_cast<CsvParser*>(data)->row_is_complete_ = true;
  };
  for (const std::string_view part : {line, std::string_view("\n")}) {
    if (csv_parse(parser_.get(), part.data(), part.size(), on_cell, on_row, this) != part.size()) {
      refuse("a quote is out of place");
    }
  }
  return row_is_complete_;
}

}  // namespace banditcheck

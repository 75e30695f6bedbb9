#pragma once

#include <banditcheck/checks/text/text.hpp>

#include <memory>
#include <span>

struct csv_parser;

namespace banditcheck {

/// Splits lines into cells. A quote opens a quoted cell only at the cell's start, and is otherwise
/// text. With a space as the separator, any number of them part two cells.
class CsvParser {
 public:
  explicit CsvParser(char separator);

  /// Returns false if a quoted cell goes on in the next line. Refuses text after a closing quote.
  bool feed(std::string_view line);
  /// Of the row just completed; none for a blank line.
  [[nodiscard]] std::span<const std::string> cells() const { return {cells_.data(), used_}; }
  /// Whether any quote so far was taken for text.
  [[nodiscard]] bool met_bare_quote() const { return met_bare_quote_; }

 private:
  struct Free {
    void operator()(csv_parser* parser) const;
  };

  void parse(std::string_view text);
  /// Returns how many bytes libcsv took.
  std::size_t parse_with(unsigned char strictness, std::string_view text);

  std::unique_ptr<csv_parser, Free> parser_;
  char separator_;
  Strings cells_;
  std::size_t used_ = 0;
  std::size_t row_bytes_ = 0;
  bool row_is_complete_ = true;
  bool met_bare_quote_ = false;
};

}  // namespace banditcheck

#pragma once

#include <banditcheck/checks/system/files.hpp>
#include <banditcheck/checks/text/text.hpp>

#include <memory>
#include <optional>
#include <span>

struct csv_parser;

namespace banditcheck {

/// A file's lines, however they end, without a byte-order mark. Refuses a line past the limit.
class LineReader {
 public:
  explicit LineReader(const std::string& path);
  /// Valid until the next call.
  std::optional<std::string_view> next();
  /// Of the line last read, from 1.
  [[nodiscard]] Count number() const { return number_; }

 private:
  InputFile file_;
  std::string_view unread_;
  std::string line_;
  Count number_ = 0;
  bool after_return_ = false;
};

/// Splits lines into cells, strictly. With a space as the separator, empty cells are dropped.
class CsvParser {
 public:
  explicit CsvParser(char separator);

  /// Returns false if a quoted cell goes on in the next line. Throws on a stray quote.
  bool feed(std::string_view line);
  /// Of the row just completed; none for a blank line.
  [[nodiscard]] std::span<const std::string> cells() const { return {cells_.data(), used_}; }
  [[nodiscard]] char separator() const { return separator_; }

 private:
  struct Free {
    void operator()(csv_parser* parser) const;
  };

  std::unique_ptr<csv_parser, Free> parser_;
  char separator_;
  Strings cells_;
  std::size_t used_ = 0;
  std::size_t row_bytes_ = 0;
  bool row_is_complete_ = true;
};

}  // namespace banditcheck

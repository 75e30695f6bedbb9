#pragma once

#include <banditcheck/checks/logs/unpacked_file.hpp>
#include <banditcheck/checks/text/text.hpp>

#include <optional>

namespace banditcheck {

/// A file's lines, however they end, without byte-order marks. Refuses a line past the limit.
class LineReader {
 public:
  /// Its refusals carry the line.
  explicit LineReader(const std::string& path);

  /// The first lines, from one that is not blank, by which the format is told. `next` gives them
  /// too.
  [[nodiscard]] const Strings& opening() const { return opening_; }
  [[nodiscard]] Count number_of(std::size_t place_in_opening) const {
    return blank_lines_ + static_cast<Count>(place_in_opening) + 1;
  }

  /// Valid until the next call.
  std::optional<std::string_view> next();
  /// Of the line last given, from 1.
  [[nodiscard]] Count number() const { return blank_lines_ + static_cast<Count>(given_); }

 private:
  void read_opening();
  bool read_line();

  UnpackedFile file_;
  std::string_view unread_;
  std::string line_;
  bool after_return_ = false;
  /// Above the opening.
  Count blank_lines_ = 0;
  Strings opening_;
  std::size_t given_ = 0;
};

}  // namespace banditcheck

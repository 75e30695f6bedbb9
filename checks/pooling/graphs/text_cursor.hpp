#pragma once

#include <banditcheck/reference/rational.hpp>
#include <string_view>

namespace banditcheck {

/// A place in the text of a graph. It counts lines, and steps over blanks and comments.
class TextCursor {
 public:
  [[nodiscard]] Count line() const { return line_; }
  /// Where the last thing consumed ends, unless `blame` was called since. Looking ahead leaves it.
  [[nodiscard]] Count blamed_line() const { return blamed_line_; }
  void blame(Count line) { blamed_line_ = line; }

  [[nodiscard]] std::string_view rest() const { return rest_; }
  void consume(std::size_t size);
  bool at_end();
  /// Consumes the punctuation mark if it is next.
  bool take(char mark);
  /// Consumes the rest of the line, and gives it trimmed.
  std::string_view take_line();

 protected:
  /// Skips a byte-order mark. With `has_hash_comments`, # begins a comment too.
  TextCursor(std::string_view text, bool has_hash_comments);

 private:
  void skip(std::size_t size);

  std::string_view rest_;
  bool has_hash_comments_;
  Count line_ = 1;
  Count blamed_line_ = 1;
};

}  // namespace banditcheck

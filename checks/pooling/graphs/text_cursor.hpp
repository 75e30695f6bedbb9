#pragma once

#include <banditcheck/reference/rational.hpp>
#include <string_view>

namespace banditcheck {

/// A place in the text of a graph. It counts lines, and steps over blanks and comments.
class TextCursor {
 public:
  [[nodiscard]] Count line() const { return line_; }
  bool at_end();
  /// Consumes the punctuation mark if it is next.
  bool take(char mark);

 protected:
  /// Skips a byte-order mark. With `has_hash_comments`, # begins a comment too.
  TextCursor(std::string_view text, bool has_hash_comments);

  [[nodiscard]] std::string_view rest() const { return rest_; }
  void consume(std::size_t size);

 private:
  std::string_view rest_;
  bool has_hash_comments_;
  Count line_ = 1;
};

}  // namespace banditcheck

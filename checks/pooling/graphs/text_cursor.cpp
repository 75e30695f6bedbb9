#include <algorithm>
#include <banditcheck/checks/pooling/graphs/text_cursor.hpp>
#include <banditcheck/checks/text/errors.hpp>
#include <banditcheck/checks/text/text.hpp>

namespace banditcheck {

TextCursor::TextCursor(std::string_view text, bool has_hash_comments)
    : rest_(text), has_hash_comments_(has_hash_comments) {
  if (rest_.starts_with("\xEF\xBB\xBF")) rest_.remove_prefix(3);
}

void TextCursor::consume(std::size_t size) {
  skip(size);
  blame(line_);
}

void TextCursor::skip(std::size_t size) {
  size = std::min(size, rest_.size());
  for (std::size_t i = 0; i < size; ++i) {
    if (rest_[i] == '\n' || (rest_[i] == '\r' && rest_.substr(i + 1, 1) != "\n")) ++line_;
  }
  rest_.remove_prefix(size);
}

bool TextCursor::at_end() {
  while (true) {
    skip(rest_.find_first_not_of(" \t\r\n\f\v"));
    if (rest_.starts_with("//") || (has_hash_comments_ && rest_.starts_with('#'))) {
      skip(rest_.find_first_of("\r\n"));
    } else if (rest_.starts_with("/*")) {
      const std::size_t end = rest_.find("*/", 2);
      if (end == std::string_view::npos) {
        blame(line_);
        refuse("a comment is never closed");
      }
      skip(end + 2);
    } else {
      return rest_.empty();
    }
  }
}

bool TextCursor::take(char mark) {
  if (at_end() || rest_.front() != mark) return false;
  consume(1);
  return true;
}

std::string_view TextCursor::take_line() {
  const std::string_view text = rest_.substr(0, rest_.find_first_of("\r\n"));
  consume(text.size());
  skip(rest_.starts_with("\r\n") ? 2 : 1);
  return trim(text);
}

}  // namespace banditcheck

#pragma once

#include <banditcheck/reference/rational.hpp>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace banditcheck {

struct StringLiteral {
  /// Where it begins and ends in the code, with its quotes.
  std::size_t begin;
  std::size_t end;
  /// With its escapes undone.
  std::string text;
};

/// R or Python, read just far enough to tell its strings and comments from the rest.
class SourceCode {
 public:
  explicit SourceCode(std::string_view text) : code_(text) {}

  /// The next string, if it begins before `limit`.
  std::optional<StringLiteral> next_string(std::size_t limit = std::string::npos);
  /// The code, with spaces for the comments and strings passed. A string's first quote stays.
  [[nodiscard]] std::string_view bare() const { return code_; }
  [[nodiscard]] Count line_at(std::size_t place) const;
  /// Where `name` stands in the bare code, and not as part of a longer name.
  [[nodiscard]] std::vector<std::size_t> places_of(std::string_view name) const;

 private:
  void blank_until(std::size_t end);

  std::string code_;
  std::size_t place_ = 0;
};

/// The name that `code` ends with, without the package or object before a dot.
std::string_view last_identifier(std::string_view code);

}  // namespace banditcheck

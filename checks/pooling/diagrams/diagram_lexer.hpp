#pragma once

#include <banditcheck/checks/pooling/graphs/text_cursor.hpp>
#include <optional>
#include <string>

namespace banditcheck {

/// The tokens of DOT, and of DAGitty's language, which is derived from it. The readers of other
/// formats use its cursor.
class DiagramLexer : public TextCursor {
 public:
  explicit DiagramLexer(std::string_view text) : TextCursor(text, true) {}

  bool is_next(char mark) { return !at_end() && rest().front() == mark; }
  void expect(char mark);
  /// The next word, unless it is quoted. It is not consumed.
  std::string_view next_word() { return at_end() ? "" : bare_word(); }
  /// The same in lower case.
  std::string keyword();
  bool take_keyword(std::string_view word);
  /// Whether a graph's header is next, such as `strict digraph G {`.
  [[nodiscard]] bool is_at_header() const;
  /// Consumes an edge's sign, such as `<->`, if one is next.
  std::optional<std::string> take_arrow();
  /// A word, a number, an HTML string, or quoted strings joined by +.
  std::string name();
  [[noreturn]] void fail(std::string_view expected);

 private:
  [[nodiscard]] std::string_view bare_word() const;
  std::string quoted_text();
  std::string html_text();
};

/// Whether this word, in lower case, names a kind of graph.
bool is_graph_keyword(std::string_view word);

}  // namespace banditcheck

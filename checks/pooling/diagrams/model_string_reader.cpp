#include <banditcheck/checks/pooling/diagrams/readers.hpp>
#include <banditcheck/checks/text/errors.hpp>

namespace banditcheck {
namespace {

/// Consumes `[…]` if it is next, and gives what is inside.
std::optional<std::string_view> take_bracketed(DiagramLexer& lexer) {
  if (!lexer.is_next('[')) return {};
  const std::string_view rest = lexer.rest();
  const std::size_t end = rest.find_first_of("[]\r\n", 1);
  if (end == std::string_view::npos || rest[end] != ']') return {};
  lexer.consume(end + 1);
  return rest.substr(1, end - 1);
}

}  // namespace

bool opens_model_string(DiagramLexer lexer) { return take_bracketed(lexer) && lexer.is_next('['); }

void read_model_string(DiagramLexer& lexer, DiagramBuilder& builder) {
  struct NodeAndParents {
    Node child;
    std::string parents;
    Count line;
  };
  std::vector<NodeAndParents> families;
  while (const auto inside = take_bracketed(lexer)) {
    const Strings parts = split(*inside, '|');
    if (parts.size() > 2) refuse("expected [CHILD|PARENT:PARENT], found {}", quote(*inside));
    const Node child = builder.add(parts.front());
    if (parts.size() == 2) families.push_back({child, parts.back(), lexer.blamed_line()});
  }
  if (lexer.take('[')) refuse("a '[' is not closed before the next, or on its line");
  // A child may come before its parents.
  for (const NodeAndParents& family : families) {
    lexer.blame(family.line);
    for (const std::string& parent : split(family.parents, ':'))
      builder.join(builder.listed(parent), "->", family.child);
  }
}

}  // namespace banditcheck

#include <banditcheck/checks/pooling/diagrams/stray_words.hpp>
#include <banditcheck/checks/text/errors.hpp>

namespace banditcheck {

void refuse_stray_word(const StatementShape& first, const StatementShape& second,
                       const DiagramBuilder& builder) {
  if (first.bare_name && second.bare_name && (first.has_braces || second.has_braces))
    refuse("no arrow joins {} and {}; put one beside the braces, or ; between two statements",
           quote(builder.id_of(*first.bare_name)), quote(builder.id_of(*second.bare_name)));
  const std::optional<Node> stray = first.is_edge ? second.bare_name : first.bare_name;
  if (!stray || first.is_edge == second.is_edge) return;
  refuse(
      "{} stands alone beside an edge; put a name of several words in quotes, or ; between two "
      "statements",
      quote(builder.id_of(*stray)));
}

}  // namespace banditcheck

#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace banditcheck {

/// A graph that R or Python code holds in a string.
struct ScriptGraph {
  /// After as many empty lines as precede it in the code, so that a refusal names the right line.
  std::string text;
  /// The code without its strings and comments.
  std::string bare_code;
  /// Whether the code goes on to choose exposures or outcomes, so that the string's do not count.
  bool sets_roles = false;
};

/// The code's one graph, if a string that begins before `limit` holds it. The code is
/// never run. So this throws `std::invalid_argument` if the string is only a piece of the graph, if
/// the code goes on to change it, or if there is a second.
std::optional<ScriptGraph> graph_in_script(std::string_view text, std::size_t limit);

}  // namespace banditcheck

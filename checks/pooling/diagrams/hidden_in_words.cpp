#include <algorithm>
#include <banditcheck/checks/pooling/diagrams/free_text.hpp>
#include <banditcheck/checks/pooling/diagrams/hidden_in_words.hpp>
#include <banditcheck/checks/text/errors.hpp>

namespace banditcheck {
namespace {

bool is_marked_as_seen(const DrawnVariable& variable) {
  return value_of(variable.attributes, "observed") == "yes" ||
         value_of(variable.attributes, "latent") == "no";
}

}  // namespace

void refuse_marks_without_brackets(const std::vector<DrawnVariable>& variables,
                                   const WordPairs& pairs, const Diagram& diagram) {
  Nodes joined;
  for (Node node = 0; node < diagram.dag.size(); ++node) {
    const auto& parents = diagram.dag.parents[node];
    joined.insert(parents.begin(), parents.end());
    if (!parents.empty()) joined.insert(node);
  }
  for (const auto& [pair, line] : pairs) {
    for (const Node node : {pair.first, pair.second}) {
      const std::string& word = variables[node].id;
      if (joined.contains(node) || diagram.latent.contains(node) || !resembles_mark(word)) continue;
      refuse(
          "line {}: {} is read as a variable; write a mark in square brackets, as in NAME "
          "[latent], or put ; between two names",
          line, quote(word));
    }
  }
}

void refuse_hidden_in_words(const std::vector<DrawnVariable>& variables, const CalledArrows& arrows,
                            const Diagram& diagram) {
  for (Node node = 0; node < variables.size(); ++node) {
    if (diagram.latent.contains(node)) continue;
    const DrawnVariable& variable = variables[node];
    const std::string words = value_of(variable.attributes, "called");
    if (!words.empty() && !is_marked_as_seen(variable))
      refuse("line {}: {} is called {}, but is not marked so; add latent=true, or observed=yes",
             std::max(variable.line, variable.called_line), quote(diagram.names[node]),
             quote(words));
    if (const auto arrow = arrows.find(node); arrow != arrows.end())
      refuse(
          "line {}: the edge is called {}, but is not drawn so; write <-> or dir=both for a hidden "
          "common cause, or remove that word",
          arrow->second.first, quote(arrow->second.second));
  }
}

std::map<Node, std::string> doubtful_variables(const std::vector<DrawnVariable>& variables,
                                               const NamedGroups& groups, const Diagram& diagram) {
  std::map<Node, std::string> doubts;
  const auto doubt = [&](const std::string& words, const Nodes& nodes) {
    if (!speaks_of_hiding(words)) return;
    for (const Node node : nodes) {
      if (diagram.latent.contains(node) || is_marked_as_seen(variables[node])) continue;
      doubts.try_emplace(
          node, fmt::format("line {}: the words {} do not make {} latent; give it "
                            "as --latent",
                            variables[node].line, quote(words), quote(diagram.names[node])));
    }
  };
  for (Node node = 0; node < variables.size(); ++node) {
    doubt(variables[node].id, {node});
    doubt(variables[node].label(), {node});
  }
  for (const auto& [name, nodes] : groups) doubt(name, nodes);
  return doubts;
}

}  // namespace banditcheck

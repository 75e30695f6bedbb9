#include <algorithm>
#include <banditcheck/checks/pooling/diagrams/characters.hpp>
#include <banditcheck/checks/pooling/diagrams/name_slips.hpp>
#include <banditcheck/checks/text/errors.hpp>
#include <banditcheck/checks/text/json.hpp>
#include <banditcheck/checks/text/text.hpp>
#include <boost/algorithm/string/replace.hpp>

namespace banditcheck {
namespace {

std::string without_tags(const std::string& html) {
  std::string text;
  bool is_in_tag = false;
  for (const char c : html) {
    if (c == '<') is_in_tag = true;
    if (!is_in_tag) text += c;
    if (c == '>') is_in_tag = false;
  }
  return text;
}

/// The line on which these words occur as separate names, one after the other.
std::optional<Count> line_of_words(const Strings& words, const std::map<std::string, Node>& by_id,
                                   const WordPairs& pairs) {
  std::optional<Count> line;
  for (std::size_t i = 1; i < words.size(); ++i) {
    if (!by_id.contains(words[i - 1]) || !by_id.contains(words[i])) return {};
    const auto pair = pairs.find({by_id.at(words[i - 1]), by_id.at(words[i])});
    if (pair == pairs.end()) return {};
    line = pair->second;
  }
  return line;
}

}  // namespace

std::string DrawnVariable::label() const {
  std::string text = value_of(attributes, "label");
  // Graphviz's default, \N, stands for the id.
  if (text.empty() || text == "\\N") text = value_of(attributes, "name");
  for (const char* line_end : {"\\n", "\\l", "\\r", "\r\n", "\n", "<br/>", "<BR/>"})
    boost::replace_all(text, line_end, " ");
  return std::string(trim(text.find("</") == std::string::npos ? text : without_tags(text)));
}

bool DrawnVariable::is_named_unobserved() const {
  const std::string name = appearance_of("Unobserved Confounders");
  return appearance_of(id) == name || appearance_of(label()) == name;
}

void refuse_lookalikes(const std::vector<DrawnVariable>& variables) {
  std::map<std::string, Nodes> by_appearance;
  for (Node node = 0; node < variables.size(); ++node) {
    const DrawnVariable& variable = variables[node];
    at_place(fmt::format("line {}", variable.line), [&] {
      by_appearance[appearance_of(variable.id)].insert(node);
      if (!variable.label().empty()) by_appearance[appearance_of(variable.label())].insert(node);
    });
  }
  // The later spelling is the likelier slip.
  for (Node node = variables.size(); node-- > 0;) {
    const DrawnVariable& slip = variables[node];
    Nodes others = by_appearance[appearance_of(slip.id)];
    others.erase(node);
    if (slip.is_declared || others.empty()) continue;
    const DrawnVariable& meant = variables[*others.begin()];
    const bool is_label = appearance_of(meant.id) != appearance_of(slip.id);
    refuse(
        "line {}: {} is not the same variable as {} of line {}, {}; use one spelling or, if they "
        "are two, declare each on its own",
        slip.line, quote(slip.id), quote(meant.id), meant.line,
        is_label ? "which has it as a label"
                 : "though they differ only in letter case, spacing, punctuation or Unicode form");
  }
}

void refuse_shared_labels(const std::vector<DrawnVariable>& variables) {
  std::map<std::string, const DrawnVariable*> by_text;
  for (const DrawnVariable& variable : variables) {
    const std::string text = variable.label().empty() ? variable.id : variable.label();
    // A sign such as ? names nothing, and DoWhy gives its one label to any latent variable.
    if (variable.is_named_unobserved() ||
        std::ranges::none_of(characters_of(text), is_letter_or_digit))
      continue;
    const auto [first, is_new] = by_text.try_emplace(text, &variable);
    if (!is_new)
      refuse(
          "line {}: two nodes are called {}, here and on line {}; join them into one, or give "
          "each its own label",
          variable.line, quote(text), first->second->line);
  }
}

void refuse_group_names(const std::vector<DrawnVariable>& variables, const NamedGroups& groups) {
  NamedGroups by_appearance;
  for (const auto& [name, nodes] : groups)
    by_appearance[appearance_of(valid_utf8(name))].insert(nodes.begin(), nodes.end());
  for (Node node = 0; node < variables.size(); ++node) {
    const DrawnVariable& variable = variables[node];
    const auto group = by_appearance.find(appearance_of(variable.id));
    if (group == by_appearance.end()) continue;
    // Some of Graphviz's layouts draw such a node as the cluster, even if it is declared.
    const bool is_cluster = variable.id.starts_with("cluster") && groups.contains(variable.id);
    if (is_cluster || (!variable.is_declared && !group->second.contains(node)))
      refuse(
          "line {}: {} names a subgraph, but would be a new variable; draw an edge to each "
          "variable that it means, or rename one of the two",
          variable.line, quote(variable.id));
  }
}

void refuse_split_names(const std::map<std::string, Node>& by_id, const WordPairs& pairs) {
  for (const auto& [id, node] : by_id) {
    if (const auto line = line_of_words(split(id, ' '), by_id, pairs))
      refuse("line {}: the name {} needs quotes here too; or put ; between its words", *line,
             quote(id));
  }
}

}  // namespace banditcheck

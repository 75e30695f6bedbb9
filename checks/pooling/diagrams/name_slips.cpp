#include <algorithm>
#include <banditcheck/checks/pooling/diagrams/characters.hpp>
#include <banditcheck/checks/pooling/diagrams/name_slips.hpp>
#include <banditcheck/checks/text/errors.hpp>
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
  if (text == "\\N") return "";  // Graphviz's default, which stands for the id.
  for (const char* line_end : {"\\n", "\\l", "\\r", "\r\n", "\n", "<br/>", "<BR/>"})
    boost::replace_all(text, line_end, " ");
  return std::string(trim(text.find("</") == std::string::npos ? text : without_tags(text)));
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
                 : "though they differ only in letter case, spacing or Unicode form");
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

#include <algorithm>
#include <banditcheck/checks/pooling/diagrams/readers.hpp>
#include <banditcheck/checks/text/errors.hpp>
#include <charconv>

namespace banditcheck {
namespace {

/// Undoes JavaScript's encodeURIComponent.
std::string percent_decoded(std::string_view text) {
  std::string plain;
  while (!text.empty()) {
    unsigned char byte = 0;
    const bool is_escape =
        text.starts_with('%') && text.size() >= 3 &&
        std::from_chars(text.data() + 1, text.data() + 3, byte, 16).ptr == text.data() + 3;
    plain += is_escape ? static_cast<char>(byte) : text.front();
    text.remove_prefix(is_escape ? 3 : 1);
  }
  return plain;
}

/// A line's words, without positions such as `@1.5,-2`.
Strings words_without_positions(std::string_view line) {
  Strings words = words_in(line);
  std::erase_if(words, [](const std::string& word) {
    return word.starts_with('@') &&
           word.find_first_not_of("0123456789+-.,e", 1) == std::string::npos;
  });
  return words;
}

/// A name and a status: a number, or letters for exposure, outcome, adjusted and unobserved.
bool is_old_variable(const Strings& words) {
  return words.size() > 1 && words.back().find_first_not_of("EOAU0123456789") == std::string::npos;
}

void read_old_variable(std::string_view line, DiagramBuilder& builder) {
  Strings words = words_without_positions(line);
  if (words.size() == 1) words.emplace_back("1");
  if (!is_old_variable(words))
    refuse("expected a name and 1, E, O, A or U, found {}; an empty line goes before the edges",
           quote(line));
  Attributes marks;
  for (const char letter : lower_case(words.back())) marks[std::string(1, letter)] = "yes";
  words.pop_back();
  builder.add(percent_decoded(join(words, " ")), marks);
}

/// The variables of a line. A name may have spaces: as in DAGitty, the shortest that is known wins.
std::vector<Node> old_variables_in(const Strings& words, const DiagramBuilder& builder) {
  constexpr std::size_t longest_name = 1000;
  std::vector<Node> nodes;
  std::string name;
  std::string first_word;
  for (const std::string& word : words) {
    if (name.empty()) first_word = percent_decoded(word);
    name += (name.empty() ? "" : " ") + percent_decoded(word);
    if (builder.has(name)) nodes.push_back(builder.listed(std::exchange(name, "")));
    if (name.size() > longest_name) break;
  }
  if (!name.empty()) nodes.push_back(builder.listed(first_word));  // Which refuses it.
  return nodes;
}

/// Each line is a parent and its children. Two that list each other have a hidden common cause.
void read_old_children(DiagramLexer& lexer, DiagramBuilder& builder) {
  std::map<std::pair<Node, Node>, std::size_t> times;
  while (!lexer.rest().empty()) {
    const auto nodes = old_variables_in(words_without_positions(lexer.take_line()), builder);
    for (std::size_t i = 1; i < nodes.size(); ++i) {
      if (nodes[i] == nodes.front()) builder.join(nodes[i], "->", nodes[i]);  // Which refuses it.
      ++times[{nodes.front(), nodes[i]}];
    }
  }
  for (const auto& [edge, count] : times) {
    const auto back = times.find({edge.second, edge.first});
    const std::size_t times_back = back == times.end() ? 0 : back->second;
    if (times_back > 0 && edge.first < edge.second) builder.join(edge.first, "<->", edge.second);
    if (count > times_back) builder.join(edge.first, "->", edge.second);
  }
}

/// Each row is a parent, with a 1 for each child.
void read_old_matrix(DiagramLexer& lexer, DiagramBuilder& builder, std::size_t size) {
  std::size_t entries = 0;
  while (!lexer.at_end()) {
    for (const std::string& entry : words_in(lexer.take_line())) {
      if (entry != "0" && entry != "1") refuse("expected 0 or 1, found {}", quote(entry));
      if (entry == "1" && entries < size * size) builder.join(entries / size, "->", entries % size);
      ++entries;
    }
  }
  if (entries != size * size)
    refuse("expected a matrix of {0} by {0} entries, found {1} in all", size, entries);
}

}  // namespace

Strings words_in(std::string_view line) {
  std::string spaced(line);
  std::ranges::replace(spaced, '\t', ' ');
  Strings words = split(spaced, ' ');
  std::erase(words, "");
  return words;
}

bool opens_old_dagitty(DiagramLexer lexer) {
  if (lexer.at_end()) return false;
  // Two lines, so that a title such as "Figure 1" is not taken for a variable.
  return is_old_variable(words_without_positions(lexer.take_line())) &&
         is_old_variable(words_without_positions(lexer.take_line()));
}

void read_old_dagitty(DiagramLexer& lexer, DiagramBuilder& builder) {
  std::size_t size = 0;
  for (auto line = lexer.take_line(); !line.empty(); line = lexer.take_line(), ++size)
    read_old_variable(line, builder);
  if (lexer.at_end()) refuse("expected an empty line and then the edges, but the file ends");
  if (lexer.rest().find_first_not_of("01 \t\r\n") == std::string_view::npos) {
    read_old_matrix(lexer, builder, size);
  } else {
    read_old_children(lexer, builder);
  }
}

}  // namespace banditcheck

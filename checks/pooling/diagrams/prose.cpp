#include <algorithm>
#include <banditcheck/checks/pooling/diagrams/characters.hpp>
#include <banditcheck/checks/pooling/diagrams/diagram_lexer.hpp>
#include <banditcheck/checks/pooling/diagrams/free_text.hpp>
#include <banditcheck/checks/pooling/diagrams/prose.hpp>
#include <banditcheck/checks/text/errors.hpp>
#include <banditcheck/checks/text/json.hpp>
#include <set>

namespace banditcheck {
namespace {

/// Whether it can be read as names and settings.
bool declares_names(const SkippedLine& line) {
  DiagramLexer lexer(line.text);
  try {
    while (!lexer.at_end()) {
      if (!lexer.take(';') && !lexer.take(',') && !lexer.take('=')) lexer.name();
    }
  } catch (const std::invalid_argument&) {
    return false;
  }
  return true;
}

bool is_surely_statement(const SkippedLine& line) {
  return looks_like_graph(line.text) || line.text.find("/*") != std::string_view::npos ||
         line.text.find("*/") != std::string_view::npos;
}

/// The runs of letters and digits.
Strings words_without_signs(std::string_view text) {
  Strings words(1);
  for (const char32_t character : characters_of(valid_utf8(std::string(text)))) {
    if (is_letter_or_digit(character) || character == '_') {
      words.back() += utf8_of(character);
    } else if (!words.back().empty()) {
      words.emplace_back();
    }
  }
  std::erase(words, "");
  return words;
}

}  // namespace

SkippedLines lines_in(std::string_view text) {
  SkippedLines lines;
  DiagramLexer lexer(text);
  at_place([&lexer] { return fmt::format("line {}", lexer.blamed_line()); },
           [&] {
             while (!lexer.at_end()) lines.push_back({lexer.line(), lexer.take_line()});
           });
  return lines;
}

bool looks_like_graph(std::string_view line) {
  if (holds_arrow(line)) return true;
  return !line.starts_with("```") && line.find_first_of("{}[]") != std::string_view::npos;
}

SkippedLines prose_around_statements(std::string_view text) {
  SkippedLines lines = lines_in(text);
  const auto first = std::find_if(lines.begin(), lines.end(), is_surely_statement);
  if (first == lines.end()) return {};
  const auto last = std::find_if(lines.rbegin(), lines.rend(), is_surely_statement).base();
  lines.erase(
      std::find_if_not(std::make_reverse_iterator(first), lines.rend(), declares_names).base(),
      std::find_if_not(last, lines.end(), declares_names));
  return lines;
}

void refuse_skipped_edges(const SkippedLines& lines, const Diagram& diagram) {
  std::map<std::string, Node> owners;
  const auto add = [&owners](const std::string& name, Node node) {
    for (const std::string& word : words_without_signs(name)) owners.emplace(word, node);
  };
  for (Node node = 0; node < diagram.names.size(); ++node) add(diagram.names[node], node);
  for (const auto& [alias, node] : diagram.aliases) add(alias, node);
  for (const SkippedLine& line : lines) {
    const Strings words = words_without_signs(line.text);
    const auto is_known = [&owners](const std::string& word) { return owners.contains(word); };
    const auto is_other = [&](const std::string& word) {
      return owners.at(word) != owners.at(words.front());
    };
    if (std::ranges::all_of(words, is_known) && std::ranges::any_of(words, is_other))
      refuse(
          "line {}: {} joins variables, but is outside the graph; write it there with -> or <->, "
          "or put # before it",
          line.number, quote(line.text));
  }
}

void refuse_skipped_marks(const SkippedLines& lines, const Diagram& diagram) {
  std::map<std::string, Node> by_name;
  for (Node node = 0; node < diagram.names.size(); ++node)
    by_name.emplace(diagram.names[node], node);
  const auto is_latent = [&diagram](Node node) { return diagram.latent.contains(node); };
  for (const SkippedLine& line : lines) {
    if (!speaks_of_hiding(line.text)) continue;
    bool names_a_variable = false;
    bool is_drawn = false;
    for (const std::string& word : words_without_signs(line.text)) {
      if (!by_name.contains(word)) continue;
      const Node node = by_name.at(word);
      names_a_variable = true;
      is_drawn |= is_latent(node) || std::ranges::any_of(diagram.dag.parents[node], is_latent);
    }
    if (names_a_variable && !is_drawn)
      refuse(
          "line {}: {} speaks of something hidden that the graph does not show; mark it there, "
          "or put # before the line",
          line.number, quote(line.text));
  }
}

}  // namespace banditcheck

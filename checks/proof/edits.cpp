#include <banditcheck/checks/proof/edits.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>

namespace banditcheck {
namespace {

struct CoqWord {
  std::string text;
  int line;
};

/// As in Coq, comments nest, and a string hides their brackets even inside a comment.
std::vector<CoqWord> words_outside_comments(std::string_view source) {
  if (source.starts_with("\uFEFF")) source.remove_prefix(3);
  std::vector<CoqWord> words;
  int line = 1;
  int depth = 0;
  bool is_in_string = false;
  bool is_in_word = false;
  for (std::size_t i = 0; i < source.size(); ++i) {
    const char letter = source[i];
    const std::string_view pair = is_in_string ? "" : source.substr(i, 2);
    if (pair == "(*" || (pair == "*)" && depth > 0)) {
      depth += pair == "(*" ? 1 : -1;
      is_in_word = false;
      ++i;
      continue;
    }
    if (letter == '"') is_in_string = !is_in_string;
    const bool counts = depth == 0 && (is_in_string || std::string_view(" \t\r\n").find(letter) ==
                                                           std::string::npos);
    if (counts && !is_in_word) words.push_back({"", line});
    if (counts) words.back().text += letter;
    is_in_word = counts;
    if (letter == '\n') ++line;
  }
  words.push_back({"", line});  // The end, so that two texts never differ in length alone.
  return words;
}

std::optional<int> first_edited_line(std::string_view copy, std::string_view shipped) {
  const std::vector<CoqWord> words = words_outside_comments(copy);
  const std::vector<CoqWord> original = words_outside_comments(shipped);
  const auto edited =
      std::ranges::mismatch(words, original, {}, &CoqWord::text, &CoqWord::text).in1;
  return edited == words.end() ? std::nullopt : std::optional(edited->line);
}

}  // namespace

Strings edits_to(const Strings& modules, const CoqSources& copy, const CoqSources& shipped) {
  Strings edits;
  for (const auto& [module, text] : copy) {
    // `Require` goes by a file's last name, so one in another folder could take a module's place.
    const auto last_name = [](const std::string& path) {
      return std::filesystem::path(path).filename();
    };
    if (std::ranges::count(modules, last_name(module), last_name) == 0) continue;
    if (!shipped.contains(module)) {
      edits.push_back(module + ".v is new");
    } else if (const auto line = first_edited_line(text, shipped.at(module))) {
      edits.push_back(fmt::format("{}.v differs from line {}", module, *line));
    }
  }
  return edits;
}

}  // namespace banditcheck

#include <banditcheck/checks/logs/vw_line.hpp>

#include <algorithm>

namespace banditcheck {
namespace {

Strings vw_words(std::string text) {
  std::ranges::replace(text, '\t', ' ');
  Strings words = split(text, ' ');
  std::erase(words, "");
  return words;
}

struct VwNamespace {
  std::string name;
  Strings features;
};

std::vector<VwNamespace> namespaces_in(std::string_view text) {
  std::vector<VwNamespace> spaces;
  for (std::size_t start = 0; start < text.size();) {
    const std::size_t end = std::min(text.find('|', start), text.size());
    VwNamespace space{"", vw_words(std::string(text.substr(start, end - start)))};
    // A name touches the bar, and may have a weight.
    if (!space.features.empty() && text[start] != ' ' && text[start] != '\t') {
      space.name = space.features.front().substr(0, space.features.front().find(':'));
      space.features.erase(space.features.begin());
    }
    std::ranges::sort(space.features);
    spaces.push_back(std::move(space));
    start = end + 1;
  }
  return spaces;
}

}  // namespace

VwLine::VwLine(std::string_view text) {
  const std::size_t bar = text.find('|');
  if (bar != std::string_view::npos) features = text.substr(bar + 1);
  std::string_view head = text.substr(0, bar);
  // Vowpal Wabbit ignores whatever comes before a tab.
  if (const std::size_t tab = head.find('\t'); tab != std::string_view::npos)
    head.remove_prefix(tab + 1);
  labels = vw_words(std::string(head));
  if (labels.empty() || (head.ends_with(' ') && !labels.back().starts_with('\''))) return;
  tag = labels.back().substr(labels.back().starts_with('\'') ? 1 : 0);
  labels.pop_back();
}

std::optional<std::string> VwLine::value_of(std::string_view name) const {
  const std::vector<VwNamespace> spaces = namespaces_in(features);
  for (const VwNamespace& space : spaces) {
    if (space.name == name && !space.features.empty()) return join(space.features, " ");
  }
  for (const VwNamespace& space : spaces) {
    for (const std::string& feature : space.features) {
      const std::size_t mark = feature.find_first_of(":=");
      if (std::string_view(feature).substr(0, mark) == name)
        return mark == std::string::npos ? "1" : feature.substr(mark + 1);
    }
  }
  return {};
}

std::string VwLine::all_features() const {
  Strings parts;
  for (const VwNamespace& space : namespaces_in(features))
    parts.emplace_back(trim(space.name + " " + join(space.features, " ")));
  std::ranges::sort(parts);
  return join(parts, " | ");
}

Strings observed_label(std::string_view word) {
  Strings parts = split(word, ':');
  return parts.size() == 3 ? parts : Strings();
}

}  // namespace banditcheck

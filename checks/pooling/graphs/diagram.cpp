#include <algorithm>
#include <banditcheck/checks/names/spelling.hpp>
#include <banditcheck/checks/pooling/graphs/diagram.hpp>
#include <banditcheck/checks/text/errors.hpp>

namespace banditcheck {

std::optional<std::size_t> position_of(std::string_view name, const Strings& names) {
  auto found = std::ranges::find(names, name);
  if (found == names.end() && std::ranges::count(names, folded(name), folded) == 1) {
    found = std::ranges::find(names, folded(name), folded);
  }
  return found == names.end() ? std::nullopt : std::optional<std::size_t>(found - names.begin());
}

void refuse_binary(std::string_view text) {
  if (text.find('\0') != std::string_view::npos)
    refuse("not UTF-8 text; unpack it, or save it as UTF-8");
}

std::optional<Node> Diagram::find(std::string_view name) const {
  const std::string alias(name);
  if (aliases.count(alias) == 1 && std::ranges::count(names, name) == 0)
    return aliases.find(alias)->second;
  return position_of(name, names);
}

Node Diagram::node(std::string_view name) const {
  if (const auto found = find(name)) return *found;
  refuse("unknown variable {}; {}", quote(name), suggest(name, names));
}

Strings Diagram::names_of(const Nodes& nodes) const {
  Strings result;
  for (const Node each : nodes) result.push_back(names[each]);
  return result;
}

std::string Diagram::path_text(const std::vector<Node>& path) const {
  std::string text = names[path.front()];
  for (std::size_t i = 1; i < path.size(); ++i) {
    if (path[i] >= names.size()) continue;
    const char* arrow = std::ranges::count(dag.parents[path[i]], path[i - 1]) > 0 ? " -> " : " <- ";
    text += (path[i - 1] >= names.size() ? " <-> " : arrow) + names[path[i]];
  }
  return text;
}

void Diagram::require_acyclic() const {
  std::vector<bool> is_cleared(dag.size());
  std::vector<Node> walk;  // Each is a parent of the one before.
  const auto visit = [&](const auto& self, Node here) -> void {
    if (is_cleared[here]) return;
    if (const auto earlier = std::ranges::find(walk, here); earlier != walk.end()) {
      std::vector<Node> cycle{here};
      cycle.insert(cycle.end(), walk.rbegin(), std::make_reverse_iterator(earlier));
      refuse("the graph has a cycle: {}", path_text(cycle));
    }
    walk.push_back(here);
    for (const Node parent : dag.parents[here]) self(self, parent);
    walk.pop_back();
    is_cleared[here] = true;
  };
  for (Node each = 0; each < dag.size(); ++each) visit(visit, each);
}

}  // namespace banditcheck

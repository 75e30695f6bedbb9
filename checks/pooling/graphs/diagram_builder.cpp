#include <algorithm>
#include <banditcheck/checks/pooling/graphs/diagram_builder.hpp>
#include <banditcheck/checks/text/errors.hpp>

namespace banditcheck {
namespace {

/// DoWhy's name for a latent variable.
constexpr std::string_view unobserved_label = "unobserved confounders";

/// From each spelling of a mark to the mark. The single letters are DAGitty's.
const std::map<std::string, std::string>& node_marks() {
  static const std::map<std::string, std::string> marks{
      {"latent", "latent"},   {"l", "latent"},           {"unobserved", "latent"},
      {"u", "latent"},        {"exposure", "exposure"},  {"e", "exposure"},
      {"source", "exposure"}, {"treatment", "exposure"}, {"outcome", "outcome"},
      {"o", "outcome"},       {"target", "outcome"},     {"selected", "selected"},
      {"s", "selected"}};
  return marks;
}

bool means_yes(const std::string& value) {
  return value.empty() || value == "true" || value == "yes" || value == "1";
}

std::string value_of(const Attributes& attributes, const std::string& key,
                     const std::string& usual = "") {
  return attributes.contains(key) ? attributes.at(key) : usual;
}

/// The arrow as Graphviz would draw it.
std::string drawn_arrow(const std::string& arrow, const Attributes& attributes) {
  if (arrow != "->") return arrow;
  const std::string direction = value_of(attributes, "dir", "forward");
  const bool has_head =
      direction != "back" && direction != "none" && value_of(attributes, "arrowhead") != "none";
  const bool has_tail =
      (direction == "back" || direction == "both") && value_of(attributes, "arrowtail") != "none";
  if (has_head) return has_tail ? "<->" : "->";
  return has_tail ? "<-" : "--";
}

}  // namespace

bool DiagramBuilder::has_meaning(const std::string& key) {
  static const std::set<std::string> others{"observed",  "label",     "dir",
                                            "arrowhead", "arrowtail", "style"};
  return node_marks().contains(key) || others.contains(key);
}

Node DiagramBuilder::node(const std::string& name, const Attributes& defaults) {
  const auto [entry, is_new] = by_name_.try_emplace(name, by_name_.size());
  if (!is_new) return entry->second;
  if (by_name_.size() > Diagram::most_variables)
    refuse("past the limit of {} variables", Diagram::most_variables);
  diagram_.names.push_back(name);
  parents_.emplace_back();
  mark(entry->second, {{"label", lower_case(name)}});
  mark(entry->second, defaults);
  return entry->second;
}

void DiagramBuilder::mark(Node node, const Attributes& attributes) {
  const auto set = [node](Nodes& marked, bool is_on) {
    if (is_on) {
      marked.insert(node);
    } else {
      marked.erase(node);
    }
  };
  for (const auto& [key, value] : attributes) {
    const std::string meaning = value_of(node_marks(), key);
    if (key == "label" && value == unobserved_label) set(diagram_.latent, true);
    if (key == "observed") set(diagram_.latent, !means_yes(value));
    if (meaning == "latent") set(diagram_.latent, means_yes(value));
    if (meaning == "exposure") set(diagram_.exposures, means_yes(value));
    if (meaning == "outcome") set(diagram_.outcomes, means_yes(value));
    if (meaning == "selected" && means_yes(value)) {
      refuse(
          "{} is marked as selected, and selection is not handled; remove the mark, and give it as "
          "a --context",
          quote(diagram_.names[node]));
    }
  }
}

void DiagramBuilder::join(Node left, const std::string& arrow, Node right,
                          const Attributes& attributes) {
  if (++edges_ > Diagram::most_edges) refuse("past the limit of {} edges", Diagram::most_edges);
  if (value_of(attributes, "style").starts_with("invis")) ++invisible_edges_;
  const std::string drawn = drawn_arrow(arrow, attributes);
  const Strings& names = diagram_.names;
  if (left == right) refuse("the graph has a cycle: {0} {1} {0}", names[left], drawn);
  if (drawn == "->") {
    parents_[right].insert(left);
  } else if (drawn == "<-") {
    parents_[left].insert(right);
  } else if (drawn == "<->") {
    confounded_.insert(std::minmax(left, right));
  } else {
    refuse(
        "the edge {} {} {} is undirected; say which way it points, or write <-> for a hidden "
        "common cause",
        names[left], drawn, names[right]);
  }
}

Diagram DiagramBuilder::finish() {
  if (diagram_.names.empty()) refuse("the diagram has no variables");
  for (const auto& [left, right] : confounded_) {
    const Node hidden = parents_.size();
    parents_.emplace_back();
    parents_[left].insert(hidden);
    parents_[right].insert(hidden);
    diagram_.latent.insert(hidden);
  }
  for (const Nodes& parents : parents_)
    diagram_.dag.parents.emplace_back(parents.begin(), parents.end());
  diagram_.require_acyclic();
  if (invisible_edges_ > 0)
    diagram_.notes.push_back(fmt::format(
        "{} invisible edge(s) count as causes, since styles are ignored", invisible_edges_));
  return diagram_;
}

}  // namespace banditcheck

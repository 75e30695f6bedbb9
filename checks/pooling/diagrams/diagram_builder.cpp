#include <algorithm>
#include <banditcheck/checks/pooling/diagrams/diagram_builder.hpp>
#include <banditcheck/checks/text/errors.hpp>

namespace banditcheck {
namespace {

/// DoWhy's name for a latent variable.
bool is_named_unobserved(const std::string& name) {
  return lower_case(name) == "unobserved confounders";
}

}  // namespace

Node DiagramBuilder::mention(const std::string& id, const Attributes& defaults) {
  const auto [entry, is_new] = by_id_.try_emplace(id, by_id_.size());
  if (!is_new) return entry->second;
  if (by_id_.size() > Diagram::most_variables)
    refuse("past the limit of {} variables", Diagram::most_variables);
  variables_.push_back({id, place_.blamed_line(), defaults});
  parents_.emplace_back();
  return entry->second;
}

void DiagramBuilder::declare(Node node, const Attributes& attributes) {
  variables_[node].is_declared = true;
  for (const auto& [key, value] : attributes) variables_[node].attributes[key] = value;
}

void DiagramBuilder::side_by_side(Node left, Node right) {
  word_pairs_.try_emplace({left, right}, place_.blamed_line());
}

Node DiagramBuilder::add(const std::string& id, const Attributes& attributes) {
  if (id.empty()) refuse("a variable has no name");
  if (has(id)) refuse("the variable {} is listed twice", quote(id));
  const Node node = mention(id, {});
  declare(node, attributes);
  return node;
}

Node DiagramBuilder::listed(const std::string& id) const {
  if (has(id)) return by_id_.at(id);
  Strings ids;
  for (const DrawnVariable& variable : variables_) ids.push_back(variable.id);
  refuse("{} is not among the variables listed; {}", quote(id), suggest(id, ids));
}

void DiagramBuilder::join(Node left, const std::string& arrow, Node right) {
  if (++edges_ > Diagram::most_edges) refuse("past the limit of {} edges", Diagram::most_edges);
  if (left == right) refuse("the graph has a cycle: {0} {1} {0}", id_of(left), arrow);
  if (arrow == "->") {
    parents_[right].insert(left);
  } else if (arrow == "<-") {
    parents_[left].insert(right);
  } else if (arrow == "<->") {
    confounded_.insert(std::minmax(left, right));
  } else {
    const bool has_circle = arrow.find_first_of("@o") != std::string::npos;
    refuse("the edge {} {} {} {}; say which way it points, or write <-> for a hidden common cause",
           id_of(left), arrow, id_of(right),
           has_circle ? "has a circle end, so as in a pag it stands for many causal graphs"
                      : "is undirected");
  }
}

void DiagramBuilder::add_variable(Node node, Diagram& diagram) const {
  const DrawnVariable& variable = variables_[node];
  const std::string label = variable.label();
  const bool is_numbered = variable.id.find_first_not_of("0123456789") == std::string::npos;
  const bool goes_by_label = !label.empty() && (labels_are_names || is_numbered);
  const std::string& name = goes_by_label ? label : variable.id;
  if (std::ranges::count(diagram.names, name) > 0)
    refuse("two nodes are called {}; join them into one, or give each its own label", quote(name));
  diagram.names.push_back(name);
  if (!label.empty()) diagram.aliases.emplace(goes_by_label ? variable.id : label, node);

  const Attributes& marks = variable.attributes;
  if (has_mark(marks, "selected")) {
    refuse(
        "{} is marked as selected, and selection is not handled; remove the mark, and give it as "
        "a --context",
        quote(name));
  }
  const bool is_square = is_numbered && value_of(marks, "shape") == "square";
  if (has_mark(marks, "latent") || is_named_unobserved(variable.id) || is_named_unobserved(label) ||
      (is_square && numbered_squares_are_latent))
    diagram.latent.insert(node);
  if (has_mark(marks, "exposure")) diagram.exposures.insert(node);
  if (has_mark(marks, "outcome")) diagram.outcomes.insert(node);
}

void DiagramBuilder::add_edges(Diagram& diagram) const {
  auto& lists = diagram.dag.parents;
  for (const Nodes& parents : parents_) lists.emplace_back(parents.begin(), parents.end());
  for (const auto& [left, right] : confounded_) {
    const Node hidden = lists.size();
    lists.emplace_back();
    lists[left].push_back(hidden);
    lists[right].push_back(hidden);
    diagram.latent.insert(hidden);
  }
}

// `a -> b c -> d` is two edges by every grammar, and yet `Price -> Ad spend -> Sales` is a slip. It
// gets a note. In `Price -> Ad spend [color=red]` the last word has no edge at all, and is refused.
void DiagramBuilder::check_broken_chains(Diagram& diagram) const {
  const auto& parents = diagram.dag.parents;
  Nodes causes;
  for (const auto& list : parents) causes.insert(list.begin(), list.end());
  std::string note;
  for (const auto& [pair, line] : word_pairs_) {
    const auto [end, start] = pair;
    const bool is_dead_end = !causes.contains(end) && !parents[end].empty();
    if (!is_dead_end || variables_[end].is_declared || !parents[start].empty()) continue;
    std::string text = fmt::format(
        "line {}: {} is read as two variables; if it is one, put it in quotes, and if not, put ; "
        "between",
        line, quote(fmt::format("{} {}", id_of(end), id_of(start))));
    const bool has_role = diagram.latent.contains(start) || diagram.exposures.contains(start) ||
                          diagram.outcomes.contains(start);
    if (!causes.contains(start) && !has_role) refuse("{}", text);
    if (note.empty() && !variables_[start].is_declared) note = std::move(text);
  }
  if (!note.empty()) diagram.notes.push_back(note);
}

Diagram DiagramBuilder::finish() const {
  if (variables_.empty()) refuse("the diagram has no variables");
  refuse_lookalikes(variables_);
  refuse_split_names(by_id_, word_pairs_);
  Diagram diagram{.dag = {}, .names = {}, .notes = notes_};
  for (Node node = 0; node < variables_.size(); ++node)
    at_place(fmt::format("line {}", variables_[node].line), [&] { add_variable(node, diagram); });
  add_edges(diagram);
  diagram.require_acyclic();
  check_broken_chains(diagram);
  return diagram;
}

}  // namespace banditcheck

#include <algorithm>
#include <banditcheck/checks/pooling/diagrams/assignments.hpp>
#include <banditcheck/checks/pooling/diagrams/graph_changes.hpp>
#include <banditcheck/checks/text/errors.hpp>
#include <banditcheck/checks/text/text.hpp>
#include <set>

namespace banditcheck {
namespace {

/// No name or call that matters here is longer.
constexpr std::size_t longest_target = 200;

/// The function of `f(…)`, without its package; or nothing.
std::string_view function_of(std::string_view expression) {
  const std::size_t bracket = expression.substr(0, longest_target).find('(');
  return bracket == std::string_view::npos ? ""
                                           : last_identifier(trim(expression.substr(0, bracket)));
}

/// The `g` of `g`, `g[[1]]` or `g: str`.
std::string_view variable_of(std::string_view target) {
  target = target.substr(0, longest_target);
  return last_identifier(trim(target.substr(0, target.find_first_of("[:"))));
}

/// The variables that hold the graph or its string, and where the code names them.
class GraphHolders {
 public:
  GraphHolders(const SourceCode& code, std::size_t place) : code_(code), string_(place) {}

  [[nodiscard]] std::size_t place_of(std::string_view part) const {
    return static_cast<std::size_t>(part.data() - code_.bare().data());
  }

  [[nodiscard]] bool are_named_in(std::string_view part) const {
    const auto next = places_.lower_bound(place_of(part));
    return next != places_.end() && *next < place_of(part) + part.size();
  }

  /// Whether it passes the graph on as it is, as in `h <- g` or `g <- dagitty(g)`.
  [[nodiscard]] bool is_passed_by(const CodeAssignment& assignment) const {
    const std::string_view value = assignment.value;
    if (value.empty() || assignment.target.empty()) return false;
    if (place_of(value) <= string_ && string_ < place_of(value) + value.size()) return true;
    if (assignment.target.size() > longest_target || value.size() > longest_target ||
        assignment.target.find_first_of("([$@+") != std::string_view::npos)
      return false;
    const bool is_read = is_graph_reader(function_of(value)) && value.ends_with(')') &&
                         std::ranges::count(value, '(') == 1;
    return (is_read || last_identifier(value) == value) && are_named_in(value);
  }

  void add(std::string_view name) {
    constexpr std::size_t most = 100;
    if (name.empty() || !names_.insert(name).second) return;
    if (names_.size() > most) code_.refuse_at(place_of(name), "too many variables hold the graph");
    for (const std::size_t place : code_.places_of(name)) places_.insert(place);
  }

 private:
  const SourceCode& code_;
  std::size_t string_;
  std::set<std::string_view> names_;
  std::set<std::size_t> places_;
};

/// Such as `set.arc`, `G.add_edges_from` or `setVariableStatus`: a verb, and a part of a graph.
bool names_a_change(const std::string& function) {
  const auto has_any = [&function](std::initializer_list<const char*> parts) {
    return std::ranges::any_of(
        parts, [&](const char* part) { return function.find(part) != std::string::npos; });
  };
  if (function.ends_with("dagify") || function.ends_with(".edge")) return true;
  return has_any({".add", ".set", ".drop", ".remove", ".delete", ".reverse", ".rename", ".relabel",
                  ".clear", ".contract"}) &&
         has_any({"edge", ".arc", "node", "vert", "_path", "_cycle", "_star", "variable"});
}

/// These change a graph in place, or give a changed copy, so no assignment need show it.
void refuse_changing_calls(const SourceCode& code) {
  const std::string_view bare = code.bare();
  for (auto at = bare.find('('); at != std::string_view::npos; at = bare.find('(', at + 1)) {
    std::size_t start = at - last_identifier(bare.substr(0, at)).size();
    while (start > 0 && bare[start - 1] == '.')
      start -= last_identifier(bare.substr(0, start - 1)).size() + 1;
    const std::string_view function = bare.substr(start, at - start);
    if (names_a_change("." + lower_case(function)))
      code.refuse_at(at, fmt::format("{} changes the graph", function.substr(0, longest_target)));
  }
}

}  // namespace

bool is_graph_reader(std::string_view function) {
  static const Strings readers{"dagitty",   "model2network", "grViz",
                               "parse_gml", "Source",        "graph_from_dot_data"};
  return std::ranges::count(readers, function) > 0;
}

bool require_unchanged(const SourceCode& code, std::size_t place) {
  refuse_changing_calls(code);
  GraphHolders holders(code, place);
  std::vector<std::string_view> targets;
  for (const CodeAssignment& assignment : assignments_in(code.bare())) {
    if (holders.is_passed_by(assignment)) {
      holders.add(variable_of(assignment.target));
    } else if (!assignment.target.empty()) {
      targets.push_back(assignment.target);
    }
  }
  bool sets_roles = false;
  for (const std::string_view target : targets) {
    const std::string_view part = function_of(target);
    if (part == "exposures" || part == "outcomes") {
      sets_roles = true;
    } else if (part != "coordinates" && part != "adjustedNodes" && holders.are_named_in(target)) {
      code.refuse_at(holders.place_of(target),
                     fmt::format("assigning to {} changes the graph",
                                 quote(target.substr(0, target.find_first_of("['\"")))));
    }
  }
  return sets_roles;
}

}  // namespace banditcheck

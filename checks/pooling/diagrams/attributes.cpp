#include <algorithm>
#include <banditcheck/checks/pooling/diagrams/attributes.hpp>
#include <banditcheck/checks/text/errors.hpp>
#include <banditcheck/checks/text/text.hpp>
#include <set>

namespace banditcheck {
namespace {

/// From each spelling of a mark to the mark.
const Attributes& node_marks() {
  static const Attributes marks{
      {"latent", "latent"},     {"l", "latent"},          {"unobserved", "latent"},
      {"u", "latent"},          {"observed", "observed"}, {"exposure", "exposure"},
      {"e", "exposure"},        {"source", "exposure"},   {"treatment", "exposure"},
      {"outcome", "outcome"},   {"o", "outcome"},         {"target", "outcome"},
      {"selected", "selected"}, {"s", "selected"}};
  return marks;
}

bool is_edge_end_key(const std::string& key) {
  return key == "dir" || key == "arrowhead" || key == "arrowtail";
}

/// A slip is a letter that is wrong, extra or missing, or two that are swapped.
bool is_within_slips(std::string_view a, std::string_view b, int slips) {
  while (!a.empty() && !b.empty() && a.front() == b.front()) {
    a.remove_prefix(1);
    b.remove_prefix(1);
  }
  if (a.empty() || b.empty()) return std::ssize(a) + std::ssize(b) <= slips;
  if (slips == 0) return false;
  const auto without = [&](std::size_t of_a, std::size_t of_b) {
    return is_within_slips(a.substr(of_a), b.substr(of_b), slips - 1);
  };
  const bool is_swap = a.size() > 1 && b.size() > 1 && a[0] == b[1] && a[1] == b[0];
  return without(1, 1) || without(1, 0) || without(0, 1) || (is_swap && without(2, 2));
}

/// For a key that is none of the `known`.
void refuse_near_miss(const std::string& key, const Strings& known, const Attributes& synonyms) {
  const std::string typed = lower_case(key);
  std::string meant = value_of(synonyms, typed);
  for (const std::string& word : known) {
    const bool is_near = is_within_slips(typed, word, word.size() > 7 ? 2 : 1);
    if (meant.empty() && is_near) meant = word;
  }
  if (!meant.empty())
    refuse("unknown mark {}; did you mean {}? If not, remove it", quote(key), quote(meant));
}

/// "yes" or "no"; or nothing, for any other word.
std::string answer_in(const std::string& value) {
  static const std::set<std::string> yes{"true", "yes", "1", "1.0", "t", "y"};
  static const std::set<std::string> no{"false", "no", "0", "0.0", "f", "n"};
  const std::string word = lower_case(trim(value));
  if (no.contains(word)) return "no";
  return yes.contains(word) ? "yes" : "";
}

void add_mark(Attributes& known, const std::string& key, const Attribute& given) {
  const std::string mark = value_of(node_marks(), key);
  const std::string value = given.value.value_or("yes");
  const std::string answer = answer_in(value);
  if (given.is_dagitty && mark != "observed") {
    if (answer == "no")
      refuse("DAGitty reads {}={} as yes; remove the mark, or its value", key, quote(value));
    known[key] = "yes";
    return;
  }
  // Elsewhere a single letter is a datum of the user's, as a `target` is a link's.
  if (key.size() == 1 && given.value) return;
  const bool is_role = mark == "exposure" || mark == "outcome";
  if (answer.empty() && !value.empty() && !is_role)
    refuse("expected true or false for {}, found {}", key, quote(value));
  known[key] = answer;
}

/// Whether a label or a type calls its edge something other than one arrow.
bool names_another_edge(const std::string& value) {
  static const std::set<std::string> kinds{
      "bidirected", "bidirectional", "undirected", "<->", "<-->", "---", "o->", "<-o", "o-o"};
  return kinds.contains(lower_case(value));
}

}  // namespace

std::string value_of(const Attributes& attributes, const std::string& key) {
  const auto found = attributes.find(key);
  return found == attributes.end() ? "" : found->second;
}

Attributes with_defaults(Attributes own, const Attributes& defaults) {
  own.insert(defaults.begin(), defaults.end());
  return own;
}

void add_to_node(Attributes& known, const Attribute& given) {
  // A default is copied to every node, and a text past this is a picture rather than a name.
  constexpr std::size_t longest_label = 1000;
  static const Strings long_marks{"latent",   "observed", "unobserved", "selected",
                                  "exposure", "outcome",  "treatment",  "adjusted"};
  static const Attributes synonyms{{"hidden", "latent"},       {"unmeasured", "latent"},
                                   {"is_latent", "latent"},    {"islatent", "latent"},
                                   {"unobservable", "latent"}, {"observable", "observed"},
                                   {"measured", "observed"},   {"is_observed", "observed"}};
  const std::string key = lower_case(given.key);
  const std::string value = given.value.value_or("");
  if (node_marks().contains(key)) {
    add_mark(known, key, given);
  } else if (key == "label" || key == "shape") {
    known[key] = value.size() <= longest_label ? value : "";
  } else if (given.is_dagitty && is_edge_end_key(key)) {
    refuse("DAGitty has no {}; write the edge as ->, <- or <->", key);
  } else if (key != "adjusted") {
    refuse_near_miss(given.key, long_marks, synonyms);
  }
}

void add_to_edge(Attributes& known, const Attribute& given) {
  constexpr std::size_t longest_value = 32;
  static const Strings end_keys{"dir", "arrowhead", "arrowtail"};
  static const Attributes synonyms{{"direction", "dir"}};
  const std::string& key = given.key;
  const std::string value = given.value.value_or("yes").substr(0, longest_value);
  const std::string mark = key.size() > 1 ? value_of(node_marks(), lower_case(key)) : "";
  if (is_edge_end_key(key) || key == "style") {
    known[key] = value;
  } else if ((key == "lhead" || key == "ltail") && !value.empty()) {
    refuse("{} ends an edge at a whole cluster; draw one to each variable that it means", key);
  } else if ((mark == "latent" || mark == "selected") && answer_in(value) == "yes") {
    refuse("{0} marks a variable, not an edge; write NAME [{0}] as a statement of its own", key);
  } else if (names_another_edge(value) || (names_another_edge(key) && answer_in(value) == "yes")) {
    known["kind"] = names_another_edge(value) ? value : key;
  } else {
    refuse_near_miss(key, end_keys, synonyms);
  }
}

bool has_mark(const Attributes& attributes, std::string_view mark) {
  if (mark == "latent" && value_of(attributes, "observed") == "no") return true;
  return std::ranges::any_of(attributes, [mark](const auto& attribute) {
    return attribute.second == "yes" && value_of(node_marks(), attribute.first) == mark;
  });
}

}  // namespace banditcheck

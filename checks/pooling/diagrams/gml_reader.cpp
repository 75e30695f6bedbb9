#include <algorithm>
#include <banditcheck/checks/pooling/diagrams/characters.hpp>
#include <banditcheck/checks/pooling/diagrams/drawn_arrow.hpp>
#include <banditcheck/checks/pooling/diagrams/readers.hpp>
#include <banditcheck/checks/text/errors.hpp>
#include <cctype>
#include <charconv>
#include <functional>

namespace banditcheck {
namespace {

/// The character that `&NAME;` stands for, or nothing.
std::string gml_character(std::string_view name) {
  static const Attributes named{
      {"amp", "&"}, {"quot", "\""}, {"lt", "<"}, {"gt", ">"}, {"apos", "'"}};
  if (!name.starts_with('#')) return value_of(named, std::string(name));
  const bool is_hex = name.starts_with("#x");
  const char* end = name.data() + name.size();
  unsigned code = 0;
  const char* stop =
      std::from_chars(name.data() + (is_hex ? 2 : 1), end, code, is_hex ? 16 : 10).ptr;
  return stop == end && code > 0 && code <= 0x10FFFF ? utf8_of(code) : "";
}

std::string gml_unescaped(std::string_view text) {
  constexpr std::size_t longest_name = 10;
  std::string plain;
  while (!text.empty()) {
    const std::size_t end = text.starts_with('&') ? text.substr(0, longest_name).find(';') : 0;
    const bool may_be_one = end != 0 && end != std::string_view::npos;
    const std::string character = may_be_one ? gml_character(text.substr(1, end - 1)) : "";
    plain += character.empty() ? std::string(1, text.front()) : character;
    text.remove_prefix(character.empty() ? 1 : end + 1);
  }
  return plain;
}

/// Whether an entry of `graphics`, as yEd or Graphviz writes it, draws other ends than one arrow's.
bool draws_another_edge(const std::string& key, const std::string& value) {
  if (key == "sourceArrow") return value != "none";
  if (key == "targetArrow")
    return value != "standard" && value != "delta" && value != "white_delta";
  return key == "arrow" && value != "last" && value != "forward";
}

/// Reads GML as networkx's `parse_gml` does, which is how DoWhy reads it.
class GmlReader {
 public:
  GmlReader(DiagramLexer& lexer, DiagramBuilder& builder) : lexer_(lexer), builder_(builder) {}

  void read() {
    builder_.labels_are_names = true;
    lexer_.take_keyword("graph");
    const Count first_line = lexer_.blamed_line();
    std::string directed;
    list([&](const std::string& key) {
      if (key == "node") return read_node();
      if (key == "edge") return read_edge();
      std::string given = value(key, 1);
      if (key == "directed") directed = std::move(given);
    });
    // An edge may come before its nodes.
    for (const Edge& edge : edges_) {
      lexer_.blame(edge.line);
      const Node source = builder_.listed(edge.source);
      builder_.join(source, edge.arrow, builder_.listed(edge.target));
    }
    lexer_.blame(first_line);
    if (directed != "1")
      refuse("the graph is undirected; add `directed 1` if each edge points from source to target");
  }

 private:
  struct Edge {
    std::string source;
    std::string arrow;
    std::string target;
    Count line;
  };

  /// Calls `read_value` with each key between brackets.
  void list(const std::function<void(const std::string&)>& read_value) {
    lexer_.expect('[');
    while (!lexer_.take(']')) {
      const std::string key(lexer_.next_word());
      if (key.empty() || std::isalpha(static_cast<unsigned char>(key.front())) == 0)
        lexer_.fail("a key, or ']'");
      lexer_.consume(key.size());
      read_value(key);
    }
  }

  /// A string, a number or a word. A list is checked and skipped.
  std::string value(const std::string& key, std::size_t depth) {
    if (lexer_.is_next('[')) {
      skip_list(key, depth);
      return "";
    }
    const bool is_quoted = lexer_.take('"');
    const std::string_view rest = lexer_.rest();
    const std::size_t size = is_quoted ? rest.find('"') : bare_value_size();
    if (size == std::string_view::npos) refuse("a quote is never closed");
    if (size == 0 && !is_quoted) lexer_.fail(fmt::format("a value for {}", key));
    lexer_.consume(size + (is_quoted ? 1 : 0));
    return gml_unescaped(rest.substr(0, size));
  }

  /// A number needs no space after it, as in `directed 1node[`.
  std::size_t bare_value_size() {
    const std::string_view rest = lexer_.rest();
    if (rest.starts_with("+INF") || rest.starts_with("-INF")) return 4;
    std::size_t size = std::min(rest.find_first_not_of("+-.0123456789"), rest.size());
    if (size == 0) return lexer_.next_word().size();
    const bool has_exponent = lower_case(rest.substr(size, 1)) == "e" &&
                              rest.substr(size + 1, 1).find_first_of("+-0123456789") == 0;
    if (has_exponent)
      size = std::min(rest.find_first_not_of("+-0123456789", size + 1), rest.size());
    return size;
  }

  void skip_list(const std::string& name, std::size_t depth) {
    if (depth >= Diagram::deepest_braces)
      refuse("past the limit of {} levels of brackets", Diagram::deepest_braces);
    if (name == "node" || name == "edge" || name == "graph")
      refuse("{} [ is inside another list; a ']' is missing before it", name);
    list([&](const std::string& key) {
      if (depth == 1 && (key == "source" || key == "target"))
        refuse("{} has a {}, but is no edge; did you mean \"edge\"?", quote(name), key);
      const std::string given = value(key, depth + 1);
      if (draws_another_edge(key, given))
        refuse(
            "{} {} makes this other than an arrow from source to target; remove it, or write "
            "dir \"both\" for a hidden common cause",
            key, quote(given));
    });
  }

  /// Reads a node's or an edge's list. Gives the values of `own_keys`, and adds the others to
  /// `known`.
  Attributes fields(const Strings& own_keys, void (*add)(Attributes&, const Attribute&),
                    Attributes& known) {
    Attributes own;
    list([&](const std::string& key) {
      const std::string given = value(key, 2);
      if (std::ranges::count(own_keys, key) == 0) return add(known, {key, given});
      if (!own.try_emplace(key, given).second) refuse("{} is given twice", key);
    });
    return own;
  }

  void read_node() {
    Attributes marks;
    Attributes own = fields({"id", "label", "name", "isGroup"}, add_to_node, marks);
    if (!own.contains("id")) refuse("a node has no id");
    if (own["isGroup"] == "1") refuse("a node is a group of others; ungroup them");
    marks["label"] = own[own.contains("label") ? "label" : "name"];  // igraph writes a name.
    builder_.add(own["id"], marks);
  }

  void read_edge() {
    Attributes ends;
    Attributes own = fields({"source", "target", "directed"}, add_to_edge, ends);
    if (!own.contains("source") || !own.contains("target"))
      refuse("an edge needs a source and a target");
    if (edges_.size() == Diagram::most_edges)
      refuse("past the limit of {} edges", Diagram::most_edges);
    edges_.push_back({own["source"], drawn_arrow(own["directed"] == "0" ? "--" : "->", ends),
                      own["target"], lexer_.blamed_line()});
  }

  DiagramLexer& lexer_;
  DiagramBuilder& builder_;
  std::vector<Edge> edges_;
};

}  // namespace

bool opens_gml(DiagramLexer lexer) {
  if (!lexer.take_keyword("graph") || !lexer.take('[')) return false;
  // DAGitty without a header may begin with graph [bb="…"].
  lexer.consume(lexer.next_word().size());
  return !lexer.is_next('=');
}

void read_gml(DiagramLexer& lexer, DiagramBuilder& builder) { GmlReader(lexer, builder).read(); }

}  // namespace banditcheck

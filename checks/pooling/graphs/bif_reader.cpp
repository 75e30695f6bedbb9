#include <banditcheck/checks/pooling/graphs/bif_lexer.hpp>
#include <banditcheck/checks/pooling/graphs/inference.hpp>
#include <banditcheck/checks/pooling/graphs/network.hpp>
#include <banditcheck/checks/text/errors.hpp>
#include <banditcheck/checks/text/file_kind.hpp>
#include <banditcheck/checks/text/json.hpp>
#include <banditcheck/checks/text/limits.hpp>
#include <banditcheck/checks/text/numbers.hpp>
#include <banditcheck/checks/text/rounded_row.hpp>

#include <algorithm>

namespace banditcheck {
namespace {

/// Comments and properties are never shown, so only names must pass.
void require_utf8(const std::string& name) {
  if (valid_utf8(name) != name)
    refuse("the name {} is not UTF-8 text; save the file as UTF-8", quote(name));
}

class BifReader {
 public:
  explicit BifReader(std::string_view text) : lexer_(text) {}

  Network read() {
    at_place([this] { return fmt::format("line {}", blamed_line_.value_or(lexer_.line())); },
             [this] { read_file(); });
    return std::move(network_);
  }

 private:
  // Tables are read after all variables, since a file may declare a variable after using it.
  void read_file() {
    std::vector<BifLexer> tables;
    while (!lexer_.at_end()) {
      if (lexer_.take_keyword("variable")) {
        read_variable();
      } else if (lexer_.take_keyword("probability")) {
        tables.push_back(lexer_);
        skip_block();
      } else if (lexer_.take_keyword("network")) {
        skip_block();
      } else {
        lexer_.fail("network, variable or probability");
      }
    }
    if (network_.names.empty()) refuse("the file has no variable");
    network_.model = {{std::vector<std::vector<Node>>(lines_.size())},
                      std::vector<Table>(lines_.size())};
    for (const BifLexer& start : tables) {
      lexer_ = start;
      read_table();
    }
    for (Node node = 0; node < lines_.size(); ++node) {
      blamed_line_ = lines_[node];
      if (network_.model.tables[node].empty())
        refuse("{} has no probability table", network_.names[node]);
      if (network_.model.dag.is_on_cycle(node))
        refuse("a cycle: {} is its own ancestor", network_.names[node]);
    }
  }

  void skip_block() {
    const auto skip_token = [this] {
      if (!std::ranges::any_of(std::string_view("()[],;|"),
                               [this](char c) { return lexer_.take(c); }))
        lexer_.word();
    };
    while (!lexer_.take('{')) skip_token();
    for (bool starts_statement = true; !lexer_.take('}');) {
      if (starts_statement && lexer_.skip_property()) continue;
      starts_statement = lexer_.take(';');
      if (!starts_statement) skip_token();
    }
  }

  void read_variable() {
    lines_.push_back(lexer_.line());
    if (lines_.size() > Network::most_variables) refuse("past the limit of 2,000 variables");
    const std::string name = join(lexer_.words_until('{'), " ");
    require_utf8(name);
    if (std::ranges::count(network_.names, name) > 0)
      refuse("the variable {} appears twice", quote(name));
    Strings states;
    while (!lexer_.take('}')) {
      if (lexer_.skip_property()) continue;
      if (!states.empty() || !lexer_.take_keyword("type")) lexer_.fail("one type, and properties");
      states = read_states();
    }
    if (states.empty()) refuse("{} has no states", quote(name));
    network_.names.push_back(name);
    network_.states.push_back(states);
  }

  Strings read_states() {
    if (!lexer_.take_keyword("discrete")) lexer_.fail("discrete");
    lexer_.expect('[');
    const auto count = static_cast<std::size_t>(parse_count(lexer_.word(), 1, limits::contexts));
    lexer_.expect(']');
    lexer_.expect('{');
    Strings states = lexer_.names_until('}', count);
    std::ranges::for_each(states, require_utf8);
    if (states.size() != count) refuse("expected {} states, found {}", count, states.size());
    if (std::set(states.begin(), states.end()).size() != count) refuse("a state appears twice");
    lexer_.expect(';');
    return states;
  }

  /// Reads "( child | parent, … )", and gives the child an empty row for each state of its parents.
  Node read_heading() {
    lexer_.expect('(');
    const Node child = network_.node(lexer_.word());
    if (!network_.model.tables[child].empty())
      refuse("{} has a second table", network_.names[child]);
    lines_[child] = lexer_.line();
    lexer_.take('|');
    std::vector<Node>& parents = network_.model.dag.parents[child];
    std::size_t rows = 1;
    for (const std::string& name : lexer_.words_until(')')) {
      parents.push_back(network_.node(name));
      if (std::ranges::count(parents, parents.back()) > 1)
        refuse("the parent {} appears twice", quote(name));
      rows *= network_.states[parents.back()].size();
      if (rows * network_.states[child].size() > largest_factor)
        refuse("past the limit of 1,000,000 entries in a table");
    }
    entries_ += rows * network_.states[child].size();
    if (entries_ > 4 * largest_factor) refuse("past the limit of 4,000,000 entries in all tables");
    network_.model.tables[child].resize(rows);
    return child;
  }

  void read_table() {
    const Node child = read_heading();
    const std::size_t states = network_.states[child].size();
    Row fallback;
    lexer_.expect('{');
    while (!lexer_.take('}')) {
      if (lexer_.skip_property()) continue;
      if (lexer_.take('(')) {
        const std::size_t row = read_row_number(child);
        set_row(child, row, read_numbers(states));
      } else if (lexer_.take_keyword("table")) {
        read_whole_table(child);
      } else if (fallback.empty() && lexer_.take_keyword("default")) {
        fallback = law_of(read_numbers(states));
      } else {
        lexer_.fail("a row, table or one default");
      }
    }
    Table& table = network_.model.tables[child];
    std::ranges::replace(table, Row(), fallback);
    const auto missing = std::ranges::find(table, Row());
    if (missing == table.end()) return;
    blamed_line_ = lines_[child];
    refuse("{} is missing", row_name(child, static_cast<std::size_t>(missing - table.begin())));
  }

  std::size_t read_row_number(Node child) {
    const std::vector<Node>& parents = network_.model.dag.parents[child];
    const Strings states = lexer_.names_until(')', parents.size());
    if (states.size() != parents.size())
      refuse("expected a state for each of {} parents", parents.size());
    std::size_t row = 0;
    for (std::size_t i = 0; i < parents.size(); ++i) {
      row = row * network_.states[parents[i]].size() + network_.state(parents[i], states[i]);
    }
    return row;
  }

  /// Here the child's state changes slowest.
  void read_whole_table(Node child) {
    const std::size_t rows = network_.model.tables[child].size();
    const Strings numbers = read_numbers(rows * network_.states[child].size());
    for (std::size_t row = 0; row < rows; ++row) {
      Strings chances;
      for (std::size_t i = row; i < numbers.size(); i += rows) chances.push_back(numbers[i]);
      set_row(child, row, chances);
    }
  }

  Row law_of(const Strings& numbers) {
    Row law;
    for (const std::string& number : numbers) law.push_back(parse_probability(number));
    const auto text_of_entry = [&numbers](std::size_t i) -> std::string_view { return numbers[i]; };
    network_.rescaled_rows += rescale_to_one(law, text_of_entry) ? 1 : 0;
    return law;
  }

  Strings read_numbers(std::size_t expected) {
    Strings numbers = lexer_.words_until(';');
    if (numbers.size() != expected)
      refuse("expected {} probabilities, found {}", expected, numbers.size());
    return numbers;
  }

  void set_row(Node child, std::size_t row, const Strings& chances) {
    Row& place = network_.model.tables[child][row];
    if (!place.empty()) refuse("{} is repeated", row_name(child, row));
    place = at_place([&] { return row_name(child, row); }, [&] { return law_of(chances); });
  }

  [[nodiscard]] std::string row_name(Node child, std::size_t row) const {
    const std::vector<Node>& parents = network_.model.dag.parents[child];
    Strings states(parents.size());
    for (std::size_t i = parents.size(); i-- > 0; row /= network_.states[parents[i]].size()) {
      states[i] = network_.states[parents[i]][row % network_.states[parents[i]].size()];
    }
    return fmt::format("the row ({}) of {}", join(states, ", "), network_.names[child]);
  }

  BifLexer lexer_;
  Network network_;
  /// By node: the line of its table, or before that of its declaration.
  std::vector<Count> lines_;
  std::optional<Count> blamed_line_;
  std::size_t entries_ = 0;
};

}  // namespace

Network parse_bif(std::string_view text) {
  refuse_binary(text);
  return read_as(FileKind::network, text, [text] { return BifReader(text).read(); });
}

}  // namespace banditcheck

#include <banditcheck/checks/pooling/diagrams/assignments.hpp>
#include <banditcheck/checks/text/text.hpp>

namespace banditcheck {
namespace {

/// The operator at the start of `code`, if it assigns or could be taken for one that does.
std::string_view operator_at(std::string_view code) {
  for (const std::string_view sign :
       {"%<>%", "<<-", "->>", "<-", "->", ":=", "==", "!=", "<=", ">=", "="}) {
    if (code.starts_with(sign)) return sign;
  }
  return "";
}

class AssignmentFinder {
 public:
  explicit AssignmentFinder(std::string_view code) : code_(code) {}

  std::vector<CodeAssignment> find() {
    for (std::size_t at = 0; at < code_.size();) {
      const std::string_view sign = operator_at(code_.substr(at));
      if (sign.empty()) step(at);
      if (assigns(sign)) levels_.back().signs.push_back(code_.substr(at, sign.size()));
      at += sign.empty() ? 1 : sign.size();
    }
    close_all(code_.size());
    return std::move(found_);
  }

 private:
  /// The statement or the argument that is being read, within one pair of brackets.
  struct Level {
    bool holds_statements;
    std::size_t start;
    std::vector<std::string_view> signs = {};
  };

  [[nodiscard]] bool assigns(std::string_view sign) const {
    if (sign == "=") return levels_.back().holds_statements;
    return sign == ":=" || (!sign.empty() && !sign.ends_with('='));
  }

  void step(std::size_t at) {
    const char c = code_[at];
    if (c == '(' || c == '[' || c == '{') {
      levels_.push_back({c == '{', at + 1});
    } else if ((c == ')' || c == ']' || c == '}') && levels_.size() > 1) {
      end_statement(at);
      levels_.pop_back();
    } else if (code_.substr(at).starts_with("```")) {
      close_all(at);  // The prose of a page may leave a bracket open.
    } else if (levels_.back().holds_statements ? ends_statement(at) : c == ',') {
      end_statement(at);
    }
  }

  [[nodiscard]] bool ends_statement(std::size_t at) const {
    if (code_[at] != '\n' && code_[at] != '\r') return code_[at] == ';';
    constexpr std::size_t longest_gap = 200;
    const auto& signs = levels_.back().signs;
    if (signs.empty()) return true;
    const std::string_view value(signs.back().end(), code_.begin() + at);
    return value.size() > longest_gap || !trim(value).empty();
  }

  void end_statement(std::size_t at) {
    Level& level = levels_.back();
    const char* start = code_.data() + level.start;
    const char* end = code_.data() + at;
    for (const std::string_view sign : level.signs) {
      const std::string_view left = trim({start, &sign.front()});
      start = sign.data() + sign.size();
      const std::string_view right = trim({start, end});
      found_.push_back(sign.starts_with('-') ? CodeAssignment{right, left}
                                             : CodeAssignment{left, right});
    }
    level.start = at + 1;
    level.signs.clear();
  }

  void close_all(std::size_t at) {
    for (; levels_.size() > 1; levels_.pop_back()) end_statement(at);
    end_statement(at);
  }

  std::string_view code_;
  std::vector<Level> levels_{{true, 0}};
  std::vector<CodeAssignment> found_;
};

}  // namespace

std::vector<CodeAssignment> assignments_in(std::string_view code) {
  return AssignmentFinder(code).find();
}

}  // namespace banditcheck

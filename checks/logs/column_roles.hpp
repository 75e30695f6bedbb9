#pragma once

#include <banditcheck/checks/logs/row_source.hpp>

namespace banditcheck {

/// Refuses a role that does not exist, and both a reward and a cost.
void require_known_roles(const ColumnNames& given);

inline bool takes_several_columns(std::string_view role) {
  return role == "run" || role == "context" || role == "features";
}

/// Which columns have which role. Those that the user named come first, and a format's usual name
/// never takes one of those.
class ColumnRoles {
 public:
  ColumnRoles(RowSource& rows, const LogOptions& options, const LogNeeds& needs);

  [[nodiscard]] std::vector<LogColumn> all(const std::string& role) const;
  [[nodiscard]] std::optional<LogColumn> one(const std::string& role) const;
  [[nodiscard]] bool is_cost() const { return found_.contains("cost"); }
  /// The reward's column, or the cost's.
  [[nodiscard]] LogColumn value() const { return all(is_cost() ? "cost" : "reward").front(); }
  /// The cuts of columns, by number.
  [[nodiscard]] const std::map<std::size_t, Row>& bins() const { return bins_; }

 private:
  void add_given(const std::string& role, const std::string& given);
  void add_usual(const std::string& role, const std::string& name);
  void require(const std::string& role, std::string_view why) const;
  [[nodiscard]] std::size_t number_of(const std::string& name);
  [[nodiscard]] bool has(const std::string& role, std::size_t number) const;
  [[nodiscard]] bool is_taken(std::size_t number) const;

  RowSource& rows_;
  std::map<std::string, std::vector<LogColumn>> found_;
  std::map<std::size_t, Row> bins_;
};

}  // namespace banditcheck

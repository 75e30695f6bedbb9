#pragma once

#include <banditcheck/checks/logs/row_source.hpp>
#include <banditcheck/checks/text/json.hpp>

#include <set>

namespace banditcheck {

bool is_json_lines(const Strings& opening);
/// The objects on the opening lines. Refusals carry the line.
std::vector<Json> opening_records(const LineReader& lines);

/// What a path such as "shown.arm" or "ranked.0" leads to, or null. Keys go by any letter case.
const Json* follow_path(const Json& value, std::string_view path);

/// JSON Lines: an object on each line. A column is a path into it.
class JsonRows : public RowSource {
 public:
  JsonRows(LineReader& lines, std::vector<Json> opening)
      : lines_(lines), opening_(std::move(opening)) {}

  [[nodiscard]] Customs customs() const override { return {}; }
  std::optional<std::size_t> find(const std::string& name) override;
  void expect_lists(std::size_t column) override { list_columns_.insert(column); }
  [[nodiscard]] Strings column_names() const override;
  bool next() override;
  [[nodiscard]] const std::string& cell(std::size_t column) const override {
    return cells_[column];
  }
  [[nodiscard]] Count line() const override { return lines_.number(); }
  [[nodiscard]] Strings notes() const override { return {}; }

 protected:
  /// Whether the record is a round.
  virtual bool accept(const Json& /*record*/) { return true; }
  [[nodiscard]] virtual const Json* look_up(const Json& record, std::string_view path) const {
    return follow_path(record, path);
  }

 private:
  void take_cells(const Json& record);

  LineReader& lines_;
  std::vector<Json> opening_;
  Strings paths_;
  std::set<std::size_t> list_columns_;
  Strings cells_;
  /// Asked for, and not found in the opening.
  Strings absent_paths_;
};

}  // namespace banditcheck

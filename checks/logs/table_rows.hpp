#pragma once

#include <banditcheck/checks/logs/csv_parser.hpp>
#include <banditcheck/checks/logs/row_source.hpp>
#include <banditcheck/checks/logs/table_shape.hpp>

#include <unordered_set>

namespace banditcheck {

/// CSV, with any of the usual separators.
class TableRows final : public RowSource {
 public:
  TableRows(LineReader& lines, const KeyColumns& keys);

  [[nodiscard]] Customs customs() const override {
    return {.favours_decimal_comma = shape_.separator == ';'};
  }
  std::optional<std::size_t> find(const std::string& name) override {
    return shape_.place_of(name);
  }
  [[nodiscard]] Strings column_names() const override { return shape_.names; }
  bool next() override;
  [[nodiscard]] const std::string& cell(std::size_t column) const override {
    return parser_.cells()[shape_.shift + column];
  }
  [[nodiscard]] Count line() const override { return lines_.number(); }
  [[nodiscard]] Label label() const override;
  [[nodiscard]] Strings notes() const override { return shape_.notes; }

 private:
  [[nodiscard]] bool is_comment(std::string_view text) const;
  [[nodiscard]] bool is_frame(std::string_view text) const;
  void require_width() const;
  void require_new_row_name();
  void finish_quoted_row(std::string_view first_line);

  LineReader& lines_;
  TableShape shape_;
  CsvParser parser_;
  Count rows_ = 0;
  std::unordered_set<std::string> first_row_names_;
};

}  // namespace banditcheck

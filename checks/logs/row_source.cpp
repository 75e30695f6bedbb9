#include <banditcheck/checks/logs/row_source.hpp>

#include <banditcheck/checks/logs/cell_text.hpp>
#include <banditcheck/checks/logs/dsjson_rows.hpp>
#include <banditcheck/checks/logs/table_rows.hpp>
#include <banditcheck/checks/logs/vw_rows.hpp>
#include <banditcheck/checks/text/errors.hpp>

namespace banditcheck {
namespace {

KeyColumns key_columns_of(const ColumnNames& given) {
  const auto name_for = [&given](const std::string& role, const std::string& usual) {
    const auto entry = given.find(role);
    return entry == given.end() || entry->second.empty() ? usual : entry->second;
  };
  return {name_for("action", "action"), name_for("cost", name_for("reward", "reward"))};
}

}  // namespace

const std::string& RowSource::filled_cell(const LogColumn& column) const {
  const std::string& text = cell(column.number);
  if (text.empty()) refuse("{}: the value is missing", column.name);
  return text;
}

std::unique_ptr<RowSource> open_rows(LineReader& lines, const ColumnNames& given,
                                     const LogNeeds& needs) {
  const KeyColumns keys = key_columns_of(given);
  const bool checks_places = !given.contains("action");
  if (!keys.go_by_place() && is_vw_text(lines.opening()))
    return std::make_unique<VwRows>(lines, checks_places);
  if (!is_json_lines(lines.opening())) return std::make_unique<TableRows>(lines, keys);
  std::vector<Json> records = opening_records(lines);
  if (is_dsjson(records))
    return std::make_unique<DsJsonRows>(lines, std::move(records), checks_places, needs.whole_runs);
  return std::make_unique<JsonRows>(lines, std::move(records));
}

}  // namespace banditcheck

#include <banditcheck/checks/logs/json_rows.hpp>

#include <banditcheck/checks/logs/cell_text.hpp>
#include <banditcheck/checks/text/errors.hpp>
#include <banditcheck/checks/text/file_kind.hpp>

#include <fmt/format.h>
#include <boost/algorithm/string/erase.hpp>

#include <algorithm>
#include <cctype>

namespace banditcheck {
namespace {

Json parse_log_record(std::string_view line) {
  Json record;
  try {
    record = parse_json(line);
  } catch (const std::invalid_argument& error) {
    // The parser was given one line, and would call it the first.
    refuse("{}{}", boost::erase_first_copy(std::string(error.what()), "line 1, "),
           line.find("NaN") != std::string_view::npos ? ". JSON has no NaN; write null" : "");
  }
  if (!record.is<Json::Object>()) refuse("expected an object, found {}", quote(line));
  return record;
}

const Json* child_named(const Json& value, std::string_view key) {
  if (value.is<Json::Array>() && is_place(key)) {
    const std::size_t place = std::stoul(std::string(key));
    return place < value.array().size() ? &value.array()[place] : nullptr;
  }
  if (!value.is<Json::Object>()) return nullptr;
  if (const Json* exact = value.find(key)) return exact;
  const auto lowered = [](unsigned char letter) { return std::tolower(letter); };
  const auto alike = std::ranges::find_if(value.object(), [&](const Json::Member& member) {
    return std::ranges::equal(member.key, key, {}, lowered, lowered);
  });
  return alike == value.object().end() ? nullptr : &alike->value;
}

void add_paths(const Json& value, const std::string& prefix, Strings& paths) {
  for (const auto& [key, inner] : value.object()) {
    if (inner.is<Json::Object>()) {
      add_paths(inner, prefix + key + ".", paths);
    } else if (paths.size() < 1000) {
      paths.push_back(prefix + key);
    }
  }
}

std::string_view cell_text_of(const Json& value, const std::string& path) {
  if (value.is<Json::Object>() || value.is<Json::Array>()) {
    const bool has_keys = value.is<Json::Object>() && !value.object().empty();
    refuse("{} holds several values; with --column, name one, such as {}, or none", quote(path),
           quote(path + "." + (has_keys ? value.object().front().key : "0")));
  }
  if (value.is<bool>()) return value.boolean() ? "true" : "false";
  return value.is<std::monostate>() ? "" : trim(value.numeral());
}

}  // namespace

bool is_json_lines(const Strings& opening) {
  const std::string_view first = trim(opening.front());
  return first.starts_with('{') && first.ends_with('}');
}

std::vector<Json> opening_records(const LineReader& lines) {
  std::vector<Json> records;
  for (std::size_t line = 0; line < lines.opening().size(); ++line) {
    const std::string& text = lines.opening()[line];
    if (trim(text).empty()) continue;
    at_place(fmt::format("line {}", lines.number_of(line)),
             [&] { records.push_back(parse_log_record(text)); });
  }
  // One of our own files may stand on a single line.
  for (const char* key : {"marginals", "phases", "results"}) {
    if (records.size() == 1 && records.front().find(key) != nullptr)
      refuse_other_kind(lines.opening().front(), FileKind::trace);
  }
  return records;
}

const Json* follow_path(const Json& value, std::string_view path) {
  if (const Json* whole = child_named(value, path)) return whole;
  // A key may have dots of its own.
  for (auto dot = path.find('.'); dot != std::string_view::npos; dot = path.find('.', dot + 1)) {
    const Json* child = child_named(value, path.substr(0, dot));
    if (const Json* found = child != nullptr ? follow_path(*child, path.substr(dot + 1)) : nullptr)
      return found;
  }
  return nullptr;
}

std::optional<std::size_t> JsonRows::find(const std::string& name) {
  if (const auto known = std::ranges::find(paths_, name); known != paths_.end())
    return known - paths_.begin();
  if (std::ranges::none_of(opening_, [&](const Json& one) { return look_up(one, name); })) {
    absent_paths_.push_back(name);
    return {};
  }
  paths_.push_back(name);
  cells_.emplace_back();
  return paths_.size() - 1;
}

Strings JsonRows::column_names() const {
  Strings paths;
  add_paths(opening_.front(), "", paths);
  return paths;
}

bool JsonRows::next() {
  while (const auto text = lines_.next()) {
    if (trim(*text).empty()) continue;
    const Json record = parse_log_record(*text);
    if (!accept(record)) continue;
    take_cells(record);
    return true;
  }
  return false;
}

void JsonRows::take_cells(const Json& record) {
  for (std::size_t column = 0; column < paths_.size(); ++column) {
    const Json* value = look_up(record, paths_[column]);
    if (value != nullptr && value->is<Json::Array>() && list_columns_.contains(column)) {
      cells_[column] = value->one_line();
    } else {
      cells_[column] = value != nullptr ? cell_text_of(*value, paths_[column]) : "";
    }
  }
  for (const std::string& path : absent_paths_) {
    if (look_up(record, path) == nullptr) continue;
    refuse(
        "{} is here, but not in the first rows; add it there, or leave its role out with "
        "--column ROLE=",
        quote(path));
  }
}

}  // namespace banditcheck

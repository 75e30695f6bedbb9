#pragma once

#include <banditcheck/checks/numeric/interval.hpp>

#include <concepts>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <variant>
#include <vector>

namespace banditcheck {

template <class Value>
struct Keyed {
  std::string key;
  Value value;
};

/// A JSON value whose numbers keep their text, so that 0.1 can be read as 1/10. Asking a value
/// for what it is not throws `std::invalid_argument`.
class Json {
 public:
  struct Number {
    std::string text;
  };
  using Member = Keyed<Json>;
  using Array = std::vector<Json>;
  using Object = std::vector<Member>;

  Json() = default;
  Json(Number number) : value_(std::move(number)) {}
  Json(std::string text) : value_(std::move(text)) {}
  Json(std::string_view text) : value_(std::string(text)) {}
  Json(const char* text) : value_(std::string(text)) {}
  Json(Array items);
  Json(Object members);
  Json(bool truth) : value_(truth) {}
  template <std::integral Whole>
  Json(Whole whole) : value_(Number{std::to_string(whole)}) {}
  /// Null unless finite.
  Json(double value);
  Json(Interval interval);
  template <class Value>
  Json(const std::optional<Value>& value) : Json(value ? Json(*value) : Json()) {}
  template <class Item>
  Json(const std::vector<Item>& items) : Json(Array(items.begin(), items.end())) {}

  template <class Kind>
  [[nodiscard]] bool is() const {
    return std::holds_alternative<Kind>(value_);
  }
  [[nodiscard]] bool boolean() const;
  [[nodiscard]] const std::string& string() const;
  /// The text of a number, or of a string such as "2/3".
  [[nodiscard]] const std::string& numeral() const;
  [[nodiscard]] const Array& array() const;
  [[nodiscard]] const Object& object() const;
  [[nodiscard]] const Json* find(std::string_view key) const;
  [[nodiscard]] const Json& at(std::string_view key) const;

  /// Indented, with arrays of plain values on one line, and ending in a newline.
  [[nodiscard]] std::string pretty() const;
  [[nodiscard]] std::string one_line() const;

 private:
  template <class Kind>
  const Kind& as(const char* expected) const;
  void write(std::string& out, std::size_t depth) const;

  std::variant<std::monostate, bool, Number, std::string, Array, Object> value_;
};

/// Told the rows read so far, and the length of the latest, of any array of arrays directly under
/// the top-level object. It may throw, to refuse a huge table before it is built.
using TableWatcher = std::function<void(std::size_t rows, std::size_t row_length)>;

/// Throws `std::invalid_argument` with the line and column of a syntax error. Comments are skipped.
Json parse_json(std::string_view text, const TableWatcher& watcher = {});

/// Throws `std::invalid_argument` unless this version reads documents with this "format".
void require_known_format(const Json& format);

/// `text` with each byte that is not UTF-8 replaced by U+FFFD.
std::string valid_utf8(std::string_view text);

}  // namespace banditcheck

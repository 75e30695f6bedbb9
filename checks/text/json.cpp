#include <banditcheck/checks/text/errors.hpp>
#include <banditcheck/checks/text/json.hpp>
#include <banditcheck/checks/text/limits.hpp>
#include <banditcheck/checks/text/numbers.hpp>
#include <banditcheck/checks/text/text.hpp>

#include <nlohmann/json.hpp>

#include <algorithm>
#include <clocale>
#include <cmath>
#include <set>

namespace banditcheck {
namespace {

/// The parser refuses a number that overflows its own type, although we use only the text.
using WideJson = nlohmann::basic_json<std::map, std::vector, std::string, bool, std::int64_t,
                                      std::uint64_t, long double>;

/// While it lives, this thread has the C locale. The parser would otherwise write the decimal mark
/// of the program that links us into each number's text.
class InPlainLocale {
 public:
  InPlainLocale() = default;
  InPlainLocale(const InPlainLocale&) = delete;
  InPlainLocale& operator=(const InPlainLocale&) = delete;
  ~InPlainLocale() {
    uselocale(earlier_);
    freelocale(plain_);
  }

 private:
  locale_t plain_ = newlocale(LC_ALL_MASK, "C", nullptr);
  locale_t earlier_ = uselocale(plain_);
};

std::string literal(std::string_view text) {
  return WideJson(text).dump(-1, ' ', false, WideJson::error_handler_t::replace);
}

/// Each item gets a line of its own, indented `depth` times, unless that is 0.
template <class Items, class WriteItem>
void write_list(std::string& out, std::size_t depth, const Items& items, std::string_view brackets,
                const WriteItem& write_item) {
  const bool is_indented = depth > 0;
  out += brackets.front();
  for (const auto& item : items) {
    if (&item != &items.front()) out += is_indented ? "," : ", ";
    if (is_indented) out.append("\n").append(2 * depth, ' ');
    write_item(item, is_indented ? depth + 1 : 0);
  }
  if (is_indented && !items.empty()) out.append("\n").append(2 * (depth - 1), ' ');
  out += brackets.back();
}

/// Builds the tree from the parser's events, which alone carry a number's text.
class TreeBuilder final : public WideJson::json_sax_t {
 public:
  explicit TreeBuilder(const TableWatcher& watcher) : watcher_(watcher) {}
  Json take() { return std::move(root_); }

  bool null() override { return add({}); }
  bool boolean(bool value) override { return add(value); }
  bool number_integer(std::int64_t value) override { return add(value); }
  bool number_unsigned(std::uint64_t value) override { return add(value); }
  bool number_float(long double /*rounded*/, const std::string& text) override {
    return add(Json::Number{text});
  }
  bool string(std::string& text) override { return add(text); }
  bool binary(binary_t& /*bytes*/) override { return false; }
  bool start_object(std::size_t /*size*/) override { return open(true); }
  bool start_array(std::size_t /*size*/) override { return open(false); }
  bool end_object() override { return close(); }
  bool end_array() override { return close(); }

  bool key(std::string& name) override {
    if (!open_.back().keys.insert(name).second) refuse("the key {} appears twice", quote(name));
    open_.back().members.push_back({name, {}});
    return true;
  }

  bool parse_error(std::size_t byte, const std::string& /*token*/,
                   const WideJson::exception& error) override {
    constexpr int number_overflow = 406;
    if (error.id == number_overflow)
      refuse(
          "byte {}: a number is past the limit of ±{} on exponents, or has over 4,900 digits and "
          "needs quotes",
          byte, limits::exponent);
    const std::string_view message = error.what();
    refuse("{}", valid_utf8(message.substr(message.find("] ") + 2, 240)));
  }

 private:
  struct Container {
    bool is_object;
    Json::Array items = {};
    Json::Object members = {};
    std::set<std::string> keys = {};
  };

  bool open(bool is_object) {
    if (open_.size() == limits::json_depth) refuse("nested past the limit of 64 levels");
    open_.push_back({is_object});
    return true;
  }

  bool close() {
    Container done = std::move(open_.back());
    open_.pop_back();
    return add(done.is_object ? Json(std::move(done.members)) : Json(std::move(done.items)));
  }

  bool add(Json value) {
    if (open_.empty()) {
      root_ = std::move(value);
    } else if (open_.back().is_object) {
      open_.back().members.back().value = std::move(value);
    } else {
      open_.back().items.push_back(std::move(value));
      if (watcher_ && open_.size() == 3) watcher_(open_[1].items.size() + 1, open_[2].items.size());
    }
    return true;
  }

  const TableWatcher& watcher_;
  std::vector<Container> open_;
  Json root_;
};

}  // namespace

Json::Json(Array items) : value_(std::move(items)) {}
Json::Json(Object members) : value_(std::move(members)) {}
Json::Json(Interval interval) : value_(Array{interval.low, interval.high}) {}

Json::Json(double value) {
  if (std::isfinite(value)) value_ = Number{fmt::format("{}", value)};
}

template <class Kind>
const Kind& Json::as(const char* expected) const {
  if (!is<Kind>()) refuse("expected {}, found {}", expected, quote(one_line()));
  return std::get<Kind>(value_);
}

bool Json::boolean() const { return as<bool>("true or false"); }
const std::string& Json::string() const { return as<std::string>("a string"); }
const Json::Array& Json::array() const { return as<Array>("an array"); }
const Json::Object& Json::object() const { return as<Object>("an object"); }

const std::string& Json::numeral() const {
  return is<std::string>() ? string() : as<Number>("a number").text;
}

const Json* Json::find(std::string_view key) const {
  const auto member = std::ranges::find(object(), key, &Member::key);
  return member == object().end() ? nullptr : &member->value;
}

const Json& Json::at(std::string_view key) const {
  const Json* value = find(key);
  if (value == nullptr) refuse("the key {} is missing", quote(key));
  return *value;
}

void Json::write(std::string& out, std::size_t depth) const {
  if (is<Array>()) {
    const auto is_plain = [](const Json& item) { return !item.is<Array>() && !item.is<Object>(); };
    if (std::ranges::all_of(array(), is_plain)) depth = 0;
    write_list(out, depth, array(), "[]",
               [&out](const Json& item, auto inner) { item.write(out, inner); });
  } else if (is<Object>()) {
    write_list(out, depth, object(), "{}", [&out](const Member& member, auto inner) {
      member.value.write(out.append(literal(member.key)).append(": "), inner);
    });
  } else if (is<std::string>()) {
    out += literal(string());
  } else if (is<Number>()) {
    out += numeral();
  } else if (is<bool>()) {
    out += boolean() ? "true" : "false";
  } else {
    out += "null";
  }
}

std::string Json::pretty() const {
  std::string out;
  write(out, 1);
  return out + '\n';
}

std::string Json::one_line() const {
  std::string out;
  write(out, 0);
  return out;
}

Json parse_json(std::string_view text, const TableWatcher& watcher) {
  // The parser takes a zero byte for the end of its input, and would drop what follows.
  if (text.find('\0') != std::string_view::npos) refuse("not UTF-8 text; save it as UTF-8");
  const InPlainLocale locale;
  TreeBuilder builder(watcher);
  WideJson::sax_parse(text, &builder, WideJson::input_format_t::json, /*strict=*/true,
                      /*ignore_comments=*/true);
  return builder.take();
}

void require_known_format(const Json& format) {
  at_place("format", [&] {
    if (parse_rational(format.numeral()) != 1)
      refuse("this version reads format 1, not {}", quote(format.numeral()));
  });
}

std::string valid_utf8(std::string_view text) {
  return WideJson::parse(literal(text)).get<std::string>();
}

}  // namespace banditcheck

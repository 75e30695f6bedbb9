#include <banditcheck/checks/text/errors.hpp>
#include <banditcheck/checks/text/named_options.hpp>
#include <banditcheck/checks/text/numbers.hpp>

#include <algorithm>

namespace banditcheck {

std::string NamedOptions::name_in(std::string_view text) {
  return lower_case(trim(text.substr(0, text.find(':'))));
}

NamedOptions::NamedOptions(std::string_view text) : name_(name_in(text)) {
  const std::size_t colon = text.find(':');
  if (colon == std::string_view::npos) return;
  for (const std::string& setting : split(lower_case(text.substr(colon + 1)), ',')) {
    const Strings sides = split(setting, '=');
    if (sides.size() != 2) refuse("expected option=value, found {}", quote(setting));
    if (!unread_.emplace(sides[0], sides[1]).second) refuse("{} is given twice", quote(sides[0]));
  }
}

std::optional<std::string> NamedOptions::take(const std::string& option) {
  known_.push_back(option);
  auto setting = unread_.extract(option);
  return setting ? std::optional(std::move(setting.mapped())) : std::nullopt;
}

std::optional<Rational> NamedOptions::rational(const std::string& option) {
  const auto text = take(option);
  if (!text) return {};
  return at_place(option, [&] { return parse_rational(*text); });
}

std::optional<std::size_t> NamedOptions::count(const std::string& option, Count least, Count most) {
  const auto text = take(option);
  if (!text) return {};
  return at_place(option,
                  [&] { return static_cast<std::size_t>(parse_count(*text, least, most)); });
}

std::optional<std::size_t> NamedOptions::choice(const std::string& option, const Strings& values) {
  const auto text = take(option);
  if (!text) return {};
  const auto found = std::ranges::find(values, *text);
  if (found == values.end()) {
    refuse("{}: unknown value {}; {}", option, quote(*text), suggest(*text, values));
  }
  return found - values.begin();
}

void NamedOptions::finish() const {
  if (unread_.empty()) return;
  const std::string& option = unread_.begin()->first;
  refuse("{} has no option {}; {}", name_, quote(option), suggest(option, known_));
}

}  // namespace banditcheck

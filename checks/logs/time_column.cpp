#include <banditcheck/checks/logs/time_column.hpp>

#include <banditcheck/checks/logs/cell_text.hpp>
#include <banditcheck/checks/logs/iso_time.hpp>
#include <banditcheck/checks/text/errors.hpp>

#include <cmath>

namespace banditcheck {

Rational TimeColumn::read() {
  const std::string& name = numbers_.column().name;
  const std::string& text = rows_.filled_cell(numbers_.column());
  const auto date = seconds_of_iso_time(text);
  // "3/4" is likelier a day than a fraction.
  if (!date && (text.find('/') != std::string::npos || !number_in(text))) {
    if (is_missing_value(text)) refuse("{}: the value is missing", name);
    refuse(
        "{}: {} is neither a number nor a date that begins with its year, such as 2024-03-01 or "
        "2024-03-01T09:30:00Z",
        name, quote(text));
  }
  if (holds_dates_.value_or(date.has_value()) != date.has_value())
    refuse("{}: {} mixes dates with numbers", name, quote(text));
  holds_dates_ = date.has_value();
  if (date) return *date;
  const Rational& time = numbers_.read();
  if (!std::isfinite(time.to_double())) refuse("{}: {} is too large for a time", name, quote(text));
  return time;
}

}  // namespace banditcheck

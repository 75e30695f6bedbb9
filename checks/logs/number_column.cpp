#include <banditcheck/checks/logs/number_column.hpp>

#include <banditcheck/checks/logs/cell_text.hpp>
#include <banditcheck/checks/text/errors.hpp>

namespace banditcheck {

const Rational& NumberColumn::read() {
  constexpr std::size_t most_known = 64;
  const std::string& text = rows_.filled_cell(column_);
  if (const auto known = known_.find(text); known != known_.end()) return known->second;
  latest_ = at_place(column_.name, [&] { return parse_cell_number(text); });
  note_mark(text);
  if (known_.size() < most_known) known_.emplace(text, latest_);
  return latest_;
}

void NumberColumn::note_mark(const std::string& text) {
  const std::string_view digits = std::string_view(text).substr(text.find_first_not_of("+-"));
  const std::size_t place = digits.find_first_of(".,");
  if (place == std::string_view::npos) return;
  Mark& mark = digits[place] == '.' ? point_ : comma_;
  const bool could_part_thousands = place >= 1 && place <= 3 && digits.size() == place + 4 &&
                                    !digits.starts_with('0') &&
                                    digits.find_first_of("eE/") == std::string_view::npos;
  if (!could_part_thousands) {
    mark.is_decimal = true;
  } else if (mark.doubtful_cell.empty()) {
    mark.doubtful_cell = text;
    mark.line = rows_.line();
  }
}

void NumberColumn::require_clear_marks() const {
  const auto require_clear = [this](const Mark& mark) {
    if (mark.is_decimal || mark.doubtful_cell.empty()) return;
    refuse(
        "line {}: {}: {} could have decimals or thousands; save the column without thousands "
        "separators, or with a fourth decimal",
        mark.line, column_.name, quote(mark.doubtful_cell));
  };
  require_clear(comma_);
  if (comma_.is_decimal || rows_.customs().favours_decimal_comma) require_clear(point_);
}

}  // namespace banditcheck

#include <banditcheck/checks/logs/number_column.hpp>

#include <banditcheck/checks/logs/cell_text.hpp>
#include <banditcheck/checks/text/errors.hpp>

namespace banditcheck {

const Rational& NumberColumn::read() {
  constexpr std::size_t most_known = 64;
  const std::string& text = rows_.filled_cell(column_);
  if (const auto known = known_.find(text); known != known_.end()) return known->second;
  const auto truth = truth_letter_in(text);
  latest_ = truth ? Rational(*truth ? 1 : 0)
                  : at_place(column_.name, [&] { return parse_cell_number(text); });
  note_mark(text);
  if (known_.size() < most_known) known_.emplace(text, latest_);
  return latest_;
}

void NumberColumn::note_mark(const std::string& text) {
  const std::size_t place = text.find_first_of(".,");
  if (place == std::string::npos) return;
  Mark& mark = text[place] == '.' ? point_ : comma_;
  if (!could_part_thousands(text)) {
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

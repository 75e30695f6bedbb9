#include <banditcheck/checks/logs/totals_watch.hpp>

#include <banditcheck/checks/logs/cell_text.hpp>
#include <banditcheck/checks/text/errors.hpp>

#include <algorithm>
#include <array>

namespace banditcheck {
namespace {

constexpr std::array<std::string_view, 7> telling_labels{
    "total", "totals", "grand total", "subtotal", "sum", "summe", "gesamt"};
constexpr std::array<std::string_view, 7> summary_labels{"all",  "overall", "average", "avg",
                                                         "mean", "median",  "count"};

/// Empty for a word that labels no totals.
std::string_view totals_keyword(std::string_view word) {
  if (word.ends_with(':')) word.remove_suffix(1);
  for (const auto* labels : {&telling_labels, &summary_labels}) {
    if (const auto* found = std::ranges::find(*labels, word); found != labels->end()) return *found;
  }
  return word.starts_with("total ") || word.ends_with(" total") ? "a phrase with total" : "";
}

}  // namespace

void TotalsWatch::see(const RowSource::Label& label, Count row, Count line) {
  if (!is_word(label.text)) return;
  const std::string_view keyword = totals_keyword(lower_case(label.text));
  if (keyword.empty()) {
    columns_with_other_words_.insert(label.column);
    return;
  }
  const Sighting first{std::string(label.text), std::ranges::count(telling_labels, keyword) > 0,
                       row, line};
  ++sightings_.try_emplace({label.column, keyword}, first).first->second.times;
}

bool TotalsWatch::is_total(std::size_t column, const Sighting& sighting, Count rows) const {
  const bool is_lone = sighting.times == 1;
  if (!sighting.is_telling) return is_lone && sighting.row == rows && rows > 2;
  if (column == action_column) return is_lone;
  // A few more rows of statistics may follow, and subtotals stand among numbers or dates.
  constexpr Count most_below = 4;
  return (is_lone && sighting.row + most_below >= rows) ||
         (!columns_with_other_words_.contains(column) && 2 * sighting.times < rows);
}

void TotalsWatch::require_none(Count rows) const {
  for (const auto& [key, sighting] : sightings_) {
    if (!is_total(key.first, sighting, rows)) continue;
    refuse(
        "line {}: {} looks like a row of totals; remove it, or if it is a round, change that word",
        sighting.line, quote(sighting.text));
  }
}

}  // namespace banditcheck

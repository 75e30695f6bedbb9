#pragma once

#include <banditcheck/checks/logs/row_source.hpp>

#include <limits>
#include <map>
#include <set>

namespace banditcheck {

/// Looks out for a spreadsheet's rows of totals, which would pass for rounds.
class TotalsWatch {
 public:
  /// These stand for names, which may be made of several columns.
  static constexpr std::size_t action_column = std::numeric_limits<std::size_t>::max();
  static constexpr std::size_t context_column = action_column - 1;

  void see(const RowSource::Label& label, Count row, Count line);
  /// After the last row.
  void require_none(Count rows) const;

 private:
  /// The first of one word in one column.
  struct Sighting {
    std::string text;
    /// Whether the word is seldom anything but the label of a total.
    bool is_telling;
    Count row;
    Count line;
    Count times = 0;
  };

  [[nodiscard]] bool is_total(std::size_t column, const Sighting& sighting, Count rows) const;

  std::map<std::pair<std::size_t, std::string_view>, Sighting> sightings_;
  std::set<std::size_t> columns_with_other_words_;
};

}  // namespace banditcheck

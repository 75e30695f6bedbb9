#pragma once

#include <banditcheck/checks/logs/row_source.hpp>
#include <banditcheck/checks/policies/round.hpp>

namespace banditcheck {

/// Reads a row's features. A cell holds a number, a list of them, or a list of such lists with one
/// for each action. Several columns are put side by side.
class FeatureColumns {
 public:
  /// `rows` must outlive it.
  FeatureColumns(RowSource& rows, std::vector<LogColumn> columns);

  /// Null if there are no such columns. Refuses another number of features than the first row had.
  SharedFeatures read();

 private:
  const RowSource& rows_;
  std::vector<LogColumn> columns_;
  std::size_t size_ = 0;
};

}  // namespace banditcheck

#pragma once

#include <banditcheck/checks/logs/log_options.hpp>
#include <banditcheck/checks/system/files.hpp>
#include <banditcheck/checks/text/text.hpp>

#include <functional>
#include <optional>

namespace banditcheck {

/// One row of a log.
struct Observation {
  /// Both are numbered by first appearance. Without a context column, the context is 0.
  Action action;
  Context context;
  /// The reward or the cost, as the log has it: of any size and sign.
  const Rational& value;
  /// In every row or in none, and in any order. A date is in seconds since 1970, UTC.
  std::optional<double> time;
};

/// The names of a log's actions, or of its contexts.
struct SortedNames {
  /// Numbers come first, by value.
  Strings names;
  /// From a number by first appearance to its place in `names`.
  std::vector<std::size_t> places;
};

/// What is known once the whole log is read.
struct LogSummary {
  Count rows = 0;
  SortedNames actions;
  SortedNames contexts;
  bool has_contexts = false;
  /// Whether lower values are better.
  bool is_cost = false;
  /// The name of the values' column.
  std::string value_name;
  bool has_times = false;
  bool times_are_dates = false;
  /// What was assumed in reading, for the user.
  Strings notes;
};

/// A log in any format that we read. It can be gone through many times, even if it is a pipe.
class LogFile {
 public:
  LogFile(std::string path, LogOptions options);

  /// Shows each row to the visitor, in the file's order, and keeps none. Refusals, the visitor's
  /// too, carry the file and the line. A log without rows, or with too many names, is refused.
  LogSummary read(const std::function<void(const Observation&)>& visitor) const;

 private:
  std::string name_;
  RereadableFile file_;
  LogOptions options_;
};

}  // namespace banditcheck

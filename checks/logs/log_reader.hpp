#pragma once

#include <banditcheck/checks/logs/action_offers.hpp>
#include <banditcheck/checks/logs/column_roles.hpp>
#include <banditcheck/checks/logs/feature_columns.hpp>
#include <banditcheck/checks/logs/name_columns.hpp>
#include <banditcheck/checks/logs/time_column.hpp>
#include <banditcheck/checks/logs/totals_watch.hpp>

namespace banditcheck {

/// One pass over the rows of a log in any format. Every command reads logs through it.
class LogReader {
 public:
  /// Messages call the file `name`.
  LogReader(std::string name, const std::string& path, const LogOptions& options,
            const LogNeeds& needs);

  /// Calls the visitor at each row, and returns false once it does. Refusals, the visitor's too,
  /// carry the file and the line.
  bool for_each_row(const std::function<bool()>& visitor);
  /// After the last row. It has the names that were asked for by number.
  [[nodiscard]] LogSummary summary() const;

  [[nodiscard]] bool has_contexts() const { return contexts_.is_present(); }
  /// The number that the format gives the first action.
  [[nodiscard]] Count first_action() const { return rows_->customs().first_action; }
  [[nodiscard]] bool has_costs() const { return roles_.is_cost(); }
  [[nodiscard]] bool says_when_learned() const { return learned_.has_value(); }
  /// Of the rows so far.
  [[nodiscard]] const ActionOffers& offers() const { return offers_; }
  /// 0 if no chances are read.
  [[nodiscard]] double chance_rounding() const {
    return propensity_ ? rows_->customs().chance_rounding : 0;
  }

  // Of the current row:
  [[nodiscard]] Count line() const { return rows_->line(); }
  /// By first appearance.
  Action action_number();
  Context context_number();
  /// As an environment would name them.
  const std::string& action_label() { return actions_.label(); }
  const std::string& context_label() { return contexts_.label(); }
  /// The reward or the cost. Valid until the next row.
  const Rational& value() { return values_.read(); }
  std::optional<Rational> time();
  /// The column `t`.
  [[nodiscard]] std::optional<Count> round() const;
  /// Empty if the log has no such column.
  [[nodiscard]] std::string run() const;
  /// A row may leave it out.
  [[nodiscard]] std::optional<double> propensity() const;
  /// The round after which its outcome was known, as `t` counts. Absent if that never was.
  [[nodiscard]] std::optional<Count> learned() const;
  /// Whether the outcome never came, so that its reward may hold anything.
  [[nodiscard]] bool lacks_value() const { return learned_ && is_missing(*learned_); }
  /// Whether it never came, and its context is left out.
  [[nodiscard]] bool lacks_context() const {
    return lacks_value() && has_contexts() && is_missing(named_.front());
  }
  SharedFeatures features() { return features_.read(); }

 private:
  void note_row();
  [[nodiscard]] bool is_missing(const LogColumn& column) const;

  std::string name_;
  LineReader lines_;
  std::unique_ptr<RowSource> rows_;
  ColumnRoles roles_;
  NameColumns actions_;
  NameColumns contexts_;
  NumberColumn values_;
  std::optional<TimeColumn> times_;
  std::optional<LogColumn> round_;
  std::optional<LogColumn> propensity_;
  std::optional<LogColumn> learned_;
  FeatureColumns features_;
  std::vector<LogColumn> run_;
  Count row_count_ = 0;
  /// The columns of the action and of the context.
  std::vector<LogColumn> named_;
  ActionOffers offers_;
  TotalsWatch totals_;
};

}  // namespace banditcheck

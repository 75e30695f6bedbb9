#pragma once

#include <banditcheck/checks/logs/line_reader.hpp>
#include <banditcheck/checks/logs/log_options.hpp>

#include <memory>

namespace banditcheck {

struct LogColumn {
  /// As `RowSource::find` gave it.
  std::size_t number = 0;
  std::string name;
};

/// The rows of a log in one format, as cells of text.
class RowSource {
 public:
  /// What a format itself says.
  struct Customs {
    /// The columns that have a role unless the user says otherwise.
    ColumnNames columns = {{"action", "action"},   {"reward", "reward"},
                           {"context", "context"}, {"t", "t"},
                           {"run", "run"},         {"propensity", "propensity"},
                           {"learned", "learned"}, {"features", "features"}};
    /// Above 0 if the format itself numbers the actions.
    Count first_action = 0;
    /// How far a chance may be from the one that the policy used.
    double chance_rounding = 0;
    /// Whether a point may well part thousands, as where semicolons part the cells.
    bool favours_decimal_comma = false;
  };

  /// The first word in a row.
  struct Label {
    std::size_t column = 0;
    std::string_view text = {};
  };

  virtual ~RowSource() = default;

  [[nodiscard]] virtual Customs customs() const = 0;
  /// The number of a column. All are looked up before the first row is read.
  virtual std::optional<std::size_t> find(const std::string& name) = 0;
  /// Lets a column hold lists, which its cells then give as text.
  virtual void expect_lists(std::size_t /*column*/) {}
  /// To suggest in place of one that was not found.
  [[nodiscard]] virtual Strings column_names() const = 0;

  /// Moves to the next row, or returns false at the end.
  virtual bool next() = 0;
  /// Empty if the row has no value there.
  [[nodiscard]] virtual const std::string& cell(std::size_t column) const = 0;
  /// Refuses an empty cell.
  [[nodiscard]] const std::string& filled_cell(const LogColumn& column) const;
  [[nodiscard]] virtual Count line() const = 0;
  /// How many actions the row lists as available. 0 if it has no list.
  [[nodiscard]] virtual std::size_t offered() const { return 0; }
  /// Only tables have one.
  [[nodiscard]] virtual Label label() const { return {}; }
  /// What was left out or assumed so far.
  [[nodiscard]] virtual Strings notes() const = 0;
};

/// Vowpal Wabbit computes chances in single precision, and writes six digits of them.
inline constexpr double vw_chance_rounding = 1e-6;

/// Tells the format from the opening lines, whatever the file is called.
std::unique_ptr<RowSource> open_rows(LineReader& lines, const ColumnNames& given,
                                     const LogNeeds& needs);

}  // namespace banditcheck

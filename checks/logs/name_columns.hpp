#pragma once

#include <banditcheck/checks/logs/log_names.hpp>
#include <banditcheck/checks/logs/number_column.hpp>

namespace banditcheck {

/// The columns that name a row's action, or its context. Several give a name such as
/// "device=phone,30<=age<50". With none, every row has the name "0".
class NameColumns {
 public:
  /// `bins` gives the cuts of some columns, by number.
  NameColumns(const RowSource& rows, const std::vector<LogColumn>& columns,
              const std::map<std::size_t, Row>& bins);

  [[nodiscard]] bool is_present() const { return !parts_.empty(); }
  /// Of the current row, by first appearance.
  std::size_t number();
  /// Of the current row, to be looked up among an environment's names.
  const std::string& label();

  [[nodiscard]] std::size_t size() const { return labels_.size(); }
  [[nodiscard]] const std::string& label_of(std::size_t number) const { return labels_[number]; }
  [[nodiscard]] SortedNames sorted() const;
  /// After the last row: refuses what stayed unclear, and says which spellings were merged.
  [[nodiscard]] Strings conclude(std::string_view kind) const;

 private:
  struct Part {
    NumberColumn numbers;
    /// None for a column of names.
    Row cuts;
    LogNames names = {};

    [[nodiscard]] const std::string& name() const { return numbers.column().name; }
    [[nodiscard]] std::string label(std::size_t number) const;
  };

  [[nodiscard]] bool is_plain() const { return parts_.size() == 1 && parts_.front().cuts.empty(); }
  std::size_t number_in_part(Part& part) const;
  [[nodiscard]] std::string joint_label() const;

  const RowSource& rows_;
  std::vector<Part> parts_;
  /// The current row's number in each part.
  std::vector<std::size_t> current_;
  std::map<std::vector<std::size_t>, std::size_t> numbers_;
  Strings labels_;
};

}  // namespace banditcheck

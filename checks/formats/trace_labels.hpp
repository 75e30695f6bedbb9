#pragma once

#include <banditcheck/checks/formats/environment_file.hpp>

#include <optional>
#include <unordered_map>

namespace banditcheck {

/// A cell's number as programs write it: "2.0", "1.000e+00", "True", or with a decimal comma.
Rational parse_cell_number(std::string_view cell);
/// The same, or nothing if the cell holds no number.
std::optional<Rational> number_in(std::string_view cell);
bool is_missing_value(std::string_view cell);

/// The same for all spellings of a label: in any letter case, or as any form of its number.
std::string loose_form(std::string_view cell);

/// Turns the labels of a trace's actions, or of its contexts, into positions from 0.
class LabelReader {
 public:
  /// `kind` is "action" or "context". Giving `first_index` makes numbers count as positions even
  /// where the names are numbers too.
  LabelReader(std::string kind, Labels labels, std::size_t size, std::optional<Count> first_index);

  std::size_t read(const std::string& cell);

 private:
  [[nodiscard]] std::size_t look_up(const std::string& cell) const;

  std::string kind_;
  Labels labels_;
  std::size_t size_;
  std::optional<Count> first_index_;
  /// By lower-case name, or by the value of a name that is a number. Empty where names clash.
  std::unordered_map<std::string, std::optional<std::size_t>> loosely_;
  bool has_numeric_names_ = false;
  std::unordered_map<std::string, std::size_t> known_;
};

}  // namespace banditcheck

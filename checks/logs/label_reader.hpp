#pragma once

#include <banditcheck/checks/formats/environment_file.hpp>

#include <optional>
#include <unordered_map>

namespace banditcheck {

/// Finds a trace's actions, or its contexts, among ones that are known beforehand.
class LabelReader {
 public:
  /// `kind` is "action" or "context". Numbers count from `usual_first`. Giving `first_index`
  /// overrides that, and makes numbers count as positions even where the names are numbers too.
  LabelReader(std::string kind, Labels labels, std::size_t size, std::optional<Count> first_index,
              Count usual_first);

  /// The position, from 0.
  std::size_t read(const std::string& cell);

 private:
  /// Empty where names clash.
  using Positions = std::unordered_map<std::string, std::optional<std::size_t>>;

  std::size_t look_up(const std::string& cell);
  std::optional<std::size_t> by_name(const std::string& name);
  [[nodiscard]] std::size_t by_number(const std::string& cell) const;

  std::string kind_;
  Labels labels_;
  std::size_t size_;
  Count first_;
  std::unordered_map<std::string, std::size_t> exactly_;
  Positions by_spelling_key_;
  /// Names that are numbers, so that a trace's "0.50" finds "0.5".
  Positions by_value_;
  /// The spelling key under which each position was met. Two keys are two names.
  std::unordered_map<std::size_t, std::string> keys_met_;
  std::unordered_map<std::string, std::size_t> cells_met_;
};

}  // namespace banditcheck

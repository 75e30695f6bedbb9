#pragma once

#include <banditcheck/checks/text/text.hpp>
#include <unordered_map>

namespace banditcheck {

/// Collects the names of a log's actions, or of its contexts. Spellings that `audit` would take
/// for one name are one name.
class LogNames {
 public:
  /// `kind` is "action" or "context".
  explicit LogNames(std::string kind) : kind_(std::move(kind)) {}

  /// The name's number, by first appearance.
  std::size_t number_of(const std::string& cell);

  [[nodiscard]] const Strings& names() const { return names_; }
  /// The numbers in order of name, with numeric names first and by value.
  [[nodiscard]] std::vector<std::size_t> in_order() const;
  /// Says if two words were taken for one. Otherwise empty.
  [[nodiscard]] const std::string& note() const { return note_; }

 private:
  std::string kind_;
  Strings names_;
  std::unordered_map<std::string, std::size_t> by_loose_form_;
  std::unordered_map<std::string, std::size_t> by_spelling_;
  std::string note_;
};

}  // namespace banditcheck

#pragma once

#include <banditcheck/checks/text/text.hpp>

#include <optional>

namespace banditcheck {

/// A line of Vowpal Wabbit's text: "LABELS TAG|NAMESPACE FEATURES|NAMESPACE FEATURES".
struct VwLine {
  explicit VwLine(std::string_view text);

  [[nodiscard]] bool is_shared() const { return !labels.empty() && labels.front() == "shared"; }
  /// The features in the namespace of this name, or else the value of the feature of this name.
  [[nodiscard]] std::optional<std::string> value_of(std::string_view name) const;
  /// Sorted within each namespace, since their order means nothing.
  [[nodiscard]] std::string all_features() const;

  Strings labels;
  std::string tag;
  /// What follows the first bar.
  std::string features;
};

/// The action, the cost and the chance, if the word is such a label; otherwise none.
Strings observed_label(std::string_view word);

}  // namespace banditcheck

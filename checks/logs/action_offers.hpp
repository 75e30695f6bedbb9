#pragma once

#include <banditcheck/checks/logs/log_file.hpp>

namespace banditcheck {

/// What a log's format shows of the actions that there were, whether or not they were played.
struct ActionOffers {
  /// Whether actions go by the numbers that the format gives them, so that none is left out.
  bool are_numbered = false;
  /// Of the rounds that list their actions. 0 if none does.
  std::size_t fewest = 0;
  std::size_t most = 0;
  Count line_of_fewest = 0;

  void add(std::size_t offered, Count line);
  /// How many numbers lie from `first` to the highest that was played. 0 if actions go by names.
  [[nodiscard]] std::size_t span_of(const SortedNames& played, Count first) const;
  /// Refuses unless every list has this many actions.
  void require(std::size_t actions) const;
};

}  // namespace banditcheck

#pragma once

#include <banditcheck/checks/formats/environment_file.hpp>
#include <banditcheck/checks/logs/action_offers.hpp>

namespace banditcheck {

/// How a trace's actions, or its contexts, get the numbers that a policy knows them by.
struct Numbering {
  /// "action" or "context".
  std::string kind;
  /// 0 if only the log can tell.
  std::size_t size = 0;
  /// An environment's names; after `settle`, perhaps the log's own.
  Labels labels = {};
  /// By first appearance, if the log's own names are numbered. Otherwise empty.
  std::vector<std::size_t> places = {};

  /// Why the log's names may not be all that there were. Empty if nothing suggests it.
  std::string doubt = {};

  /// Numbers the log's names in sorted order, unless they are positions or an environment's names.
  /// Returns a note if it did. `needs_all` if the order alone ties them to an environment's rows.
  std::optional<std::string> settle(const SortedNames& logged, Count first, bool needs_all,
                                    const ActionOffers& offers = {});
  /// As the trace writes them.
  [[nodiscard]] Labels shown(Count first) const;

 private:
  std::string keep_numbers(std::size_t count, Count first, bool is_listed);
};

}  // namespace banditcheck

#include <banditcheck/checks/logs/action_offers.hpp>

#include <banditcheck/checks/logs/cell_text.hpp>
#include <banditcheck/checks/text/errors.hpp>

#include <algorithm>

namespace banditcheck {

void ActionOffers::add(std::size_t offered, Count line) {
  most = std::max(most, offered);
  if (offered == 0 || (fewest > 0 && fewest <= offered)) return;
  fewest = offered;
  line_of_fewest = line;
}

std::size_t ActionOffers::span_of(const SortedNames& played, Count first) const {
  if (!are_numbered || played.names.empty() || !std::ranges::all_of(played.names, is_place))
    return 0;
  return static_cast<std::size_t>(std::max<Count>(1, std::stol(played.names.back()) - first + 1));
}

void ActionOffers::require(std::size_t actions) const {
  if (most > actions)
    refuse("the log offers {} actions, not {}; correct --actions or --env", most, actions);
  if (fewest == 0 || fewest == actions) return;
  refuse(
      "line {}: the round offers {} of {} actions, and a policy has all in every round; audit a "
      "part of the log that does, or correct --actions or --env",
      line_of_fewest, fewest, actions);
}

}  // namespace banditcheck

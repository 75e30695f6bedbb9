#include <banditcheck/checks/graphs/network.hpp>
#include <banditcheck/checks/text/errors.hpp>

#include <algorithm>

namespace banditcheck {
namespace {

/// The position of `name`, or of the one name that differs from it only in letter case.
std::optional<std::size_t> position_of(std::string_view name, const Strings& names) {
  auto found = std::ranges::find(names, name);
  if (found == names.end() && std::ranges::count(names, lower_case(name), lower_case) == 1) {
    found = std::ranges::find(names, lower_case(name), lower_case);
  }
  return found == names.end() ? std::nullopt : std::optional<std::size_t>(found - names.begin());
}

}  // namespace

Node Network::node(std::string_view name) const {
  if (const auto found = position_of(name, names)) return *found;
  refuse("unknown variable {}; {}", quote(name), suggest(name, names));
}

std::size_t Network::state(Node node, std::string_view name) const {
  if (const auto found = position_of(name, states[node])) return *found;
  refuse("{} has no state {}; {}", names[node], quote(name), suggest(name, states[node]));
}

}  // namespace banditcheck

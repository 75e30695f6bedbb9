#include <banditcheck/checks/pooling/graphs/network.hpp>
#include <banditcheck/checks/text/errors.hpp>

namespace banditcheck {

Node Network::node(std::string_view name) const { return diagram().node(name); }

std::size_t Network::state(Node node, std::string_view name) const {
  if (const auto found = position_of(name, states[node])) return *found;
  refuse("{} has no state {}; {}", names[node], quote(name), suggest(name, states[node]));
}

}  // namespace banditcheck

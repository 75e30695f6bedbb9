#include <banditcheck/checks/text/errors.hpp>
#include <banditcheck/checks/text/limits.hpp>
#include <banditcheck/checks/text/text.hpp>

namespace banditcheck::limits {

void require_size(std::size_t action_count, std::size_t context_count) {
  const auto require = [](std::size_t size, Count limit, const char* what) {
    if (size > static_cast<std::size_t>(limit)) {
      refuse("past the limit of {} {}", with_commas(limit), what);
    }
  };
  require(action_count, actions, "actions");
  require(context_count, contexts, "contexts");
  require(action_count * context_count, pairs, "action-context pairs");
}

}  // namespace banditcheck::limits

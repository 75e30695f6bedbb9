#pragma once

#include <banditcheck/checks/simulation/agent.hpp>

#include <string>
#include <string_view>

// The lines of the protocol that docs/formats.md describes. Each message ends in a newline.

namespace banditcheck {

std::string start_message(const RunSetup& setup);
std::string observe_message(Action action, Context context, double reward);
/// `features` is null if the run has none.
std::string choose_message(Count round, const FeatureRows* features, std::size_t actions);
std::string learn_message(const Lesson& lesson);
inline constexpr std::string_view end_message = "{\"type\": \"end\"}\n";

/// The action in a reply. Throws `std::invalid_argument` unless it is one of `actions`.
Action parse_reply(std::string_view line, std::size_t actions);
/// Its `probability` and `probabilities`. Throws `std::invalid_argument` if they are not numbers.
StatedChances parse_stated_chances(std::string_view line);

/// The other side: hands one of those messages to `agent`, and gives its reply. `round` is that of
/// the last outcome, which it keeps up.
std::string reply_of(Agent& agent, std::string_view line, Count& round);

/// A short binary fraction with all its digits, so that a reader of decimals gets the same number
/// as a reader of doubles. Any other value in the fewest digits that read back as it.
std::string protocol_number(double value);

}  // namespace banditcheck

#pragma once

#include <banditcheck/checks/formats/environment_origin.hpp>
#include <banditcheck/checks/text/text.hpp>
#include <banditcheck/reference/environment.hpp>

#include <optional>
#include <string>
#include <string_view>

namespace banditcheck {

/// The names of the actions, or of the contexts. Without names they go by number.
struct Labels {
  Strings names;

  std::string operator[](std::size_t index) const {
    return names.empty() ? std::to_string(index) : names[index];
  }
};

struct LabelledEnvironment {
  Environment environment;
  Labels actions = {};
  Labels contexts = {};
  /// The name of a built-in environment without its options; empty for a file.
  std::string family = {};
  /// What the reader changed, for the user to see.
  Strings notes = {};
  /// Present if the numbers are estimates.
  std::optional<LogOrigin> log = {};
};

/// `audit` needs only the guess, so its files may leave the rewards out; they then read as 0.
enum class Rewards : bool { required, optional };

/// Throws `std::invalid_argument` with the place and the cause.
LabelledEnvironment parse_environment_file(std::string_view text,
                                           Rewards rewards = Rewards::required);
std::string environment_file_text(const LabelledEnvironment& labelled);

}  // namespace banditcheck

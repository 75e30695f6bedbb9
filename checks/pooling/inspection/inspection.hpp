#pragma once

#include <banditcheck/checks/formats/environment_file.hpp>
#include <banditcheck/checks/text/json.hpp>

#include <cstdint>
#include <optional>

namespace banditcheck {

/// What `inspect` says of an environment, for people and for scripts.
struct Inspection {
  std::string text;
  Json::Object json;
};

/// Only a fitted environment has units other than its rewards.
enum class ShownIn : std::uint8_t { units_of_log, rewards };

Inspection inspect(const LabelledEnvironment& labelled, std::optional<Count> horizon,
                   ShownIn shown_in = ShownIn::units_of_log);

/// The name as it is, or quoted if it has a line break or another control character.
std::string on_one_line(const std::string& name);

}  // namespace banditcheck

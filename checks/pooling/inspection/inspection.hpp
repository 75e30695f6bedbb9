#pragma once

#include <banditcheck/checks/formats/environment_file.hpp>
#include <banditcheck/checks/text/json.hpp>

#include <optional>

namespace banditcheck {

/// What `inspect` says of an environment, for people and for scripts.
struct Inspection {
  std::string text;
  Json::Object json;
};

Inspection inspect(const LabelledEnvironment& labelled, std::optional<Count> horizon);

}  // namespace banditcheck

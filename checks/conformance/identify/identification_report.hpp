#pragma once

#include <banditcheck/checks/conformance/identify/identification.hpp>

namespace banditcheck {

/// `judge` is the command that the candidates passed.
std::string describe(const Identification& found, const std::string& judge);

/// Actions are numbered from `first_index`.
Json::Object to_json(const Identification& found, Count first_index);

}  // namespace banditcheck

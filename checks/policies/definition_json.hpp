#pragma once

#include <banditcheck/checks/policies/definition.hpp>
#include <banditcheck/checks/text/json.hpp>

namespace banditcheck {

/// The policy file that reads back as this definition. No file has its lateness or its flaw.
Json file_json(const Definition& definition, const std::string& about);

}  // namespace banditcheck

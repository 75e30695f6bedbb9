#pragma once

#include <banditcheck/checks/conformance/judgement.hpp>
#include <banditcheck/checks/text/json.hpp>

namespace banditcheck {

/// Actions are numbered from `first_index`.
Json::Object to_json(const Judgement& judgement, Count first_index = 0);

/// Its `cause`, `known_bugs`, `change` and `ranges`.
Json::Object to_json(const Explanation& explanation, const PolicyFile& definition = {});

}  // namespace banditcheck

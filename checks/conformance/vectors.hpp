#pragma once

#include <banditcheck/checks/conformance/search/search.hpp>
#include <banditcheck/checks/text/json.hpp>

namespace banditcheck {

/// Test vectors for the referee's policy, in the format of docs/formats.md. They are chosen from
/// the search's runs so that together they catch the known bugs.
Json::Object make_vectors(const Referee& referee, const Domain& domain);

}  // namespace banditcheck

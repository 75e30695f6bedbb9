#pragma once

#include <banditcheck/checks/conformance/runs/terms.hpp>
#include <banditcheck/checks/text/json.hpp>

namespace banditcheck {

/// Test vectors for a deterministic policy, in the format of docs/formats.md. They are chosen from
/// the search's runs so that together they catch its mutants.
Json::Object make_vectors(const Terms& terms);

}  // namespace banditcheck

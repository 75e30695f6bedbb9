#pragma once

#include <banditcheck/checks/graphs/query.hpp>
#include <banditcheck/checks/inspection/inspection.hpp>

namespace banditcheck {

/// The minimal sets of variables that would make the query's actions benign, smallest first.
Inspection list_separators(const Network& network, const Query& query);

/// Adds what the graph alone says of this context.
void add_criteria(const Network& network, const Roles& roles, Inspection& answer);

}  // namespace banditcheck

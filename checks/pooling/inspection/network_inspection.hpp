#pragma once

#include <banditcheck/checks/pooling/graphs/query.hpp>
#include <banditcheck/checks/pooling/inspection/inspection.hpp>
#include <banditcheck/checks/system/deadline.hpp>

namespace banditcheck {

/// The minimal sets of variables that would make the query's actions benign, smallest first.
/// Without a `model`, nothing says how many contexts a set has.
Inspection list_separators(const Diagram& diagram, const Query& query, const CausalModel* model,
                           const Deadline& deadline = {});

/// Whether pooling over the query's context is safe, by the graph alone.
Inspection inspect_context(const Diagram& diagram, const Query& query);

/// Adds what the graph alone says of this context.
void add_criteria(const Diagram& diagram, const JointRoles& roles, Inspection& answer);

}  // namespace banditcheck

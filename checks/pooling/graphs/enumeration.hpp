#pragma once

#include <banditcheck/checks/numeric/random.hpp>
#include <banditcheck/reference/causal_model.hpp>
#include <banditcheck/theorems/graph_statement.hpp>

namespace banditcheck {

/// Visits every DAG on `size` nodes.
void for_each_dag(std::size_t size, const std::function<void(const Dag&)>& visit);

/// Visits every DAG on 2 to `most` nodes, with A = 0, Y = 1 and every set Z. Any other choice of
/// roles is one of these with its nodes renamed.
void for_each_causal_graph(std::size_t most,
                           const std::function<void(const Dag&, const Roles&)>& visit);

CausalGraph random_causal_graph(std::size_t size, Random& random);
/// Each node has two or three states. Some laws have zeros.
CausalModel random_model(const Dag& dag, Random& random);

/// As "A→Z2, Z2→Y, U3 apart".
std::string describe(const Dag& dag, const Roles& roles);
std::string describe(const CausalModel& model, const Roles& roles);

}  // namespace banditcheck

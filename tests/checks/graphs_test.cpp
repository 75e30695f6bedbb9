#include <banditcheck/checks/pooling/graphs/enumeration.hpp>
#include <banditcheck/checks/pooling/graphs/inference.hpp>
#include <banditcheck/checks/pooling/graphs/separators.hpp>

#include <algorithm>

#include "support/generators.hpp"

namespace banditcheck {
namespace {

bool has_edge(const Dag& dag, Node from, Node to) {
  return std::ranges::count(dag.parents[to], from) > 0;
}

bool reaches(const Dag& dag, Node from, const Nodes& targets) {
  bool found = targets.contains(from);
  for (Node next = 0; next < dag.size() && !found; ++next)
    found = has_edge(dag, from, next) && reaches(dag, next, targets);
  return found;
}

/// The textbook definition, for one path.
bool is_open(const Dag& dag, const std::vector<Node>& path, const Nodes& given) {
  for (std::size_t i = 1; i < path.size(); ++i) {
    if (!has_edge(dag, path[i - 1], path[i]) && !has_edge(dag, path[i], path[i - 1])) return false;
    if (std::ranges::count(path, path[i]) > 1) return false;
    if (i + 1 == path.size()) break;
    const bool is_collider =
        has_edge(dag, path[i - 1], path[i]) && has_edge(dag, path[i + 1], path[i]);
    if (is_collider ? !reaches(dag, path[i], given) : given.contains(path[i])) return false;
  }
  return true;
}

bool extends_to_open_path(const Dag& dag, const Roles& roles, std::vector<Node>& path) {
  if (!is_open(dag, path, roles.context)) return false;
  bool found = path.back() == roles.reward;
  for (Node next = 0; next < dag.size() && !found; ++next) {
    path.push_back(next);
    found = extends_to_open_path(dag, roles, path);
    path.pop_back();
  }
  return found;
}

TEST(Dags, AreCountedAsKnown) {
  for (const auto& [size, expected] : {std::pair(2U, 3), {3, 25}, {4, 543}}) {
    int count = 0;
    for_each_dag(size, [&count](const Dag& dag) { count += dag.is_acyclic() ? 1 : -1; });
    EXPECT_EQ(count, expected);
  }
}

TEST(SeparationHeavy, AgreesWithThePathByPathDefinitionOnEveryDagOfUpToFiveNodes) {
  int cases = 0;
  int disagreements = 0;
  for_each_causal_graph(5, [&](const Dag& dag, const Roles& roles) {
    std::vector<Node> start{roles.action};
    const bool has_open_path = extends_to_open_path(dag, roles, start);
    const auto shown = find_open_path(dag, {{roles.action}, roles.context, roles.reward});
    const bool agree = is_separated(dag, roles) != has_open_path &&
                       shown.has_value() == has_open_path &&
                       (!shown || is_open(dag, *shown, roles.context));
    disagreements += agree ? 0 : 1;
    ++cases;
  });
  EXPECT_EQ(cases, 3 + 25 * 2 + 543 * 4 + 29'281 * 8);
  EXPECT_EQ(disagreements, 0);
}

TEST(FrontDoor, NeedsAllThreeConditions) {
  const Roles roles{0, {2}, 1};
  EXPECT_TRUE(meets_front_door({{{3}, {2, 3}, {0}, {}}}, roles));
  EXPECT_FALSE(meets_front_door({{{}, {0, 2}, {0}}}, roles));
  EXPECT_FALSE(meets_front_door({{{3}, {2}, {0, 3}, {}}}, roles));
  EXPECT_FALSE(meets_front_door({{{}, {2, 3}, {0, 3}, {}}}, roles));
}

RC_GTEST_PROP(Inference, EqualsTheReferencesEnumeration, (unsigned seed, bool observes)) {
  Random random(seed);
  const auto [dag, roles] = random_causal_graph(*generate::between<std::size_t>(2, 7), random);
  const CausalModel model = random_model(dag, random);
  const Actions actions = observes ? Actions::with_observation : Actions::hard;
  const JointRoles joint{{roles.action}, roles.context, roles.reward};
  RC_ASSERT(infer_outcome_laws(model, joint, actions) == outcome_laws(model, roles, actions));
}

RC_GTEST_PROP(Separators, AreExactlyTheMinimalOnes, (unsigned seed)) {
  Random random(seed);
  const Dag dag = random_causal_graph(8, random).dag;
  std::set<Nodes> expected;
  // Subsets come before their supersets in this order.
  for (unsigned subset = 0; subset < 64; ++subset) {
    Nodes given;
    for (Node node = 2; node < 8; ++node) {
      if ((subset >> (node - 2)) % 2 == 1) given.insert(node);
    }
    const auto is_inside = [&given](const Nodes& smaller) {
      return std::ranges::includes(given, smaller);
    };
    if (is_separated(dag, {0, given, 1}) && std::ranges::none_of(expected, is_inside))
      expected.insert(given);
  }
  const auto found = minimal_separators(dag, {0}, 1, 1000).sets;
  RC_ASSERT(std::set<Nodes>(found.begin(), found.end()) == expected);
}

}  // namespace
}  // namespace banditcheck

// Theorem 3.3, where "do nothing" is an action too.
#include <banditcheck/theorems/claim.hpp>

namespace banditcheck {
namespace {

bool action_reaches_context(const Dag& dag, const Roles& roles) {
  return dag.ancestors(roles.context).contains(roles.action);
}

bool is_open(const Dag& dag, const Roles& roles) { return !is_separated(dag, roles); }

bool is_open_and_reaches_context(const Dag& dag, const Roles& roles) {
  return is_open(dag, roles) && action_reaches_context(dag, roles);
}

/// Asks the same of a new parent F of the action, which stands for the choice to intervene.
bool indicator_agrees(const Dag& dag, const Roles& roles) {
  Dag extended = dag;
  extended.parents[roles.action].push_back(dag.size());
  extended.parents.emplace_back();
  return is_separated(extended, {dag.size(), roles.context, roles.reward}) ==
         is_separated(dag, roles);
}

}  // namespace

Claims separation_decides_benignity_with_observation() {
  using enum GraphTrial::Kind;
  const Actions all = Actions::with_observation;
  const std::string benign = ": under 1% of random laws are not benign, with \"do nothing\"";
  const std::string not_benign = ": some law is not benign, with \"do nothing\"";
  const std::string agree =
      "Z separates Y from A exactly when it separates Y from a new parent of A";
  return {
      {"3.3-if", "3.3", "[slides]",
       GraphTrial{"Z d-separates Y from A" + benign, laws_are_benign, all, is_separated},
       GraphTrial{"it does once the edges into A are cut" + benign, laws_are_benign, all,
                  is_separated_after_intervention}},
      {"3.3-only-if", "3.3", "[slides], the hypothesis on A [derived]",
       GraphTrial{"A is an ancestor of Z, and Z does not d-separate Y from A" + not_benign,
                  some_law_is_not_benign, all, is_open_and_reaches_context},
       GraphTrial{"Z does not d-separate Y from A" + not_benign, some_law_is_not_benign, all,
                  is_open}},
      {"3.3-indicator", "3.3", "[derived]",
       GraphTrial{"A is an ancestor of Z: " + agree, implies_conclusion, all,
                  action_reaches_context, indicator_agrees},
       GraphTrial{.statement = agree, .kind = implies_conclusion, .conclusion = indicator_agrees}}};
}

}  // namespace banditcheck

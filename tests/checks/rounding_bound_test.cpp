#include <banditcheck/checks/policies/rounding_bound.hpp>
#include <banditcheck/checks/simulation/formulas/file_simulator.hpp>

#include <numeric>

#include "support/helpers.hpp"
#include "support/policy_files.hpp"

namespace banditcheck {
namespace {

/// The largest error of the doubles over a run, as a share of the bound given for that run. The
/// formula must equal `mean`, so that the truth is known as a fraction.
double share_of_bound_used(const std::string& formula) {
  constexpr Count horizon = 500;
  const PolicyFile policy = index_file(formula);
  const Environment environment = named_environment("simpson", {}).environment;
  const OutcomeTable table(environment);
  const FileGame game(policy, table, horizon);
  SimulatedFacts facts(table, policy->reads);
  RandomOutcomes chance(table, Random(1));
  for (const Action action : {0U, 1U}) facts.record(chance.draw(action), 1);

  const Slots no_slots;
  const EnclosedInputs inputs{game.setting, facts, no_slots};
  const NodeId index = policy->phases.back().quick_value;
  const double bound = rounding_bound(inputs, index, horizon);
  Machine<double> machine(policy->graph, {index}, 2, 2, true);
  double largest_error = 0;
  while (facts.rounds < horizon) {
    machine.compute_all([&](const GraphNode& node, NodeId id, Action a, Context z) {
      const Enclosure value = inputs(node, id, a, z);
      return node.change == Change::none ? std::midpoint(value.low, value.high)
                                         : facts.read(node.input, a, z);
    });
    const Rational error = Rational::from_double(machine.at(index)) - facts.exact_action(0).mean();
    largest_error = std::max(largest_error, std::abs(error.to_double()));
    facts.record(chance.draw(0), 1);
  }
  return largest_error / bound;
}

/// Each loses digits in a way of its own. The control is that a far smaller bound would fail.
TEST(RoundingBound, CoversFormulasThatLoseDigits) {
  for (const char* formula :
       {"(mean + 1e9) - 1e9", "(mean + 1e6/3)*3 - 1e6 - 2*mean", "((mean + 1e7)/7 - 1e7/7)*7",
        "sqrt((mean + 1e6)*(mean + 1e6)) - 1e6", "log(exp(mean + 50)) - 50",
        "((mean + 1e4)^2.5)^0.4 - 1e4", "max(mean + 1e8, 1) - 1e8"}) {
    const double share = share_of_bound_used(formula);
    EXPECT_LE(share, 1) << formula;
    EXPECT_GT(share, 1e-3) << formula;
  }
}

}  // namespace
}  // namespace banditcheck

#include <banditcheck/checks/conformance/mutants/deriver.hpp>
#include <banditcheck/checks/policies/catalogue.hpp>
#include <banditcheck/checks/policies/exact_run.hpp>
#include <banditcheck/checks/policies/facts.hpp>
#include <banditcheck/reference/guarded_policy.hpp>
#include <banditcheck/theorems/bounds.hpp>
#include <banditcheck/theorems/witnesses.hpp>

#include <set>

#include "support/generators.hpp"
#include "support/helpers.hpp"
#include "support/judging.hpp"

namespace banditcheck {
namespace {

using Tau = std::optional<Rational>;

std::string guarded_name(const Tau& tau) {
  return tau ? "guarded-c-ucb:tau=" + tau->to_string() : "guarded-c-ucb";
}

rc::Gen<Tau> any_tau() {
  // At 1/2 the first rounds are exact ties between the doubt and 2τ.
  return rc::gen::element<Tau>(Tau(), 0, Rational(1, 5), Rational(1, 3), Rational(1, 2), 1);
}

/// Whether the file allows the very moves that the reference does, along a run that takes any.
bool allows_the_reference_moves(const std::string& file, const Tau& tau,
                                const Environment& environment, Count horizon, Random random) {
  GuardedPolicy reference(environment.guess(), horizon, tau);
  const Setting setting(read_policy(file), std::make_shared<Table>(environment.guess()), horizon);
  ExactFacts facts(environment.actions(), environment.contexts(), setting.policy->reads);
  ExactRun run(setting, facts);
  const OutcomeTable table(environment);
  for (Count round = 0; round < horizon; ++round) {
    run.advance();
    const std::vector<Action> legal = reference.legal_moves();
    if (run.legal_moves() != legal) return false;
    const auto& outcome = table[table.draw(random.pick(legal), random)];
    reference.observe(outcome.action, outcome.context, *outcome.reward);
    facts.record(outcome.action, outcome.context, *outcome.reward);
    run.note_round(
        {.action = outcome.action, .reward = *outcome.reward, .context = outcome.context});
  }
  return true;
}

/// Whether the simulator, which leaps, makes the reference's own moves.
bool simulates_the_reference(const std::string& file, const Tau& tau,
                             const Environment& environment, Count horizon) {
  GuardedPolicy reference(environment.guess(), horizon, tau);
  bool agrees = true;
  Experiment(parse_contender(file), environment, horizon, {})
      .run_logged(0, [&](const auto& outcome) {
        agrees = agrees && outcome.action == reference.choose();
        reference.observe(outcome.action, outcome.context, *outcome.reward);
      });
  return agrees && reference.guard().position.history.rounds == horizon;
}

RC_GTEST_PROP(GuardedFile, AllowsTheMovesOfTheReference, ()) {
  const Tau tau = *any_tau();
  RC_ASSERT(allows_the_reference_moves(guarded_name(tau), tau, *generate::environment(),
                                       *generate::between<Count>(1, 100),
                                       Random(*generate::between(0U, 1000U))));
}

TEST(GuardedFileHeavy, DiffersFromTheReferenceOnceAnyPartIsChanged) {
  const auto agrees = [](const std::string& file, const Tau& tau) {
    return allows_the_reference_moves(file, tau, simpson(3, 2), 1500, Random(1));
  };
  EXPECT_TRUE(agrees("guarded-c-ucb", {}));
  EXPECT_FALSE(agrees("guarded-c-ucb:tau=K*L/sqrt(T)", {}));
  EXPECT_FALSE(agrees("guarded-c-ucb:F=-1", {}));
  // These differ only where the doubt is 2τ exactly.
  const Rational half(1, 2);
  EXPECT_TRUE(agrees("guarded-c-ucb:tau=1/2", half));
  EXPECT_FALSE(agrees("guarded-c-ucb:tau=1/2 - 1e-40", half));
}

TEST(GuardedFileHeavy, IsSimulatedMoveForMove) {
  for (const Environment& environment : {simpson(2, 2), needle(3, Rational(1, 5), 1)}) {
    for (const Tau& tau : {Tau(), Tau({1, 5})})
      EXPECT_TRUE(simulates_the_reference(guarded_name(tau), tau, environment, 4000));
  }
  EXPECT_FALSE(simulates_the_reference("guarded-c-ucb:tau=1/5", {}, simpson(2, 2), 1000));
}

TEST(GuardedFile, HasEachOfItsKnownBugsAmongItsMutants) {
  std::set<std::string> names;
  for (const Mutant& mutant : derive_mutants(read_policy("guarded-c-ucb")))
    names.insert(mutant.bug.value_or(KnownBug()).name);
  const Json patches = parse_json(
      read_file(BANDITCHECK_TESTS "/../checks/conformance/mutants/patches/guarded.json"));
  for (const Json& bug : patches.at("bugs").array())
    EXPECT_TRUE(names.contains(bug.at("name").string())) << bug.at("name").string();
}

TEST(GuardedPolicy, PoolsOnlyTowardsActionsThatAreNotRuledOut) {
  // Context 0 has paid the most, and action 0 is guessed to lead there.
  GuardedPolicy policy({Row{1, 0}, Row{Rational(1, 2), Rational(1, 2)}, Row{0, 1}}, 100'000);
  policy.observe(1, 0, 1, 1000);
  policy.observe(1, 1, 0, 1000);
  EXPECT_TRUE(policy.guard().is_cautious());
  EXPECT_EQ(policy.legal_moves(), (std::vector<Action>{0, 2}));
  policy.observe(2, 1, Rational(1, 2), 2000);
  policy.observe(0, 0, Rational(1, 2), 2000);
  EXPECT_FALSE(policy.guard().is_cautious());
  EXPECT_EQ(policy.legal_moves(), std::vector<Action>{0});
  policy.observe(0, 0, Rational(3, 10), 8000);
  EXPECT_EQ(policy.guard().candidates(), (std::vector<Action>{1, 2}));
  EXPECT_EQ(policy.legal_moves(), std::vector<Action>{1});
}

TEST(GuardedPolicy, RefusesWhatIsNoRun) {
  EXPECT_TRUE(refuses([] { GuardedPolicy({Row{2}}, 5); }, "sum to 1"));
  EXPECT_TRUE(refuses([] { GuardedPolicy({Row{1}}, 0); }, "horizon"));
  EXPECT_TRUE(refuses([] { GuardedPolicy({Row{1}}, 5).observe(0, 0, 1, 6); }, "1 to T rounds"));
}

TEST(GuardedHeavy, IsToldFromCodeThatGuardsOnlySometimes) {
  const PolicyFile policy = read_policy("guarded-c-ucb");
  // None of these is a known bug, so the search gets no help from its mutants.
  for (const char* excuse : {"tau > 0.7", "P < max_a(P) - 1e-6", "K > 4", "sum_a(U < F) > 1"}) {
    Definition wrong = policy->definition;
    wrong.phases[0].formula =
        parse_formula(std::string("doubt > 2*tau ? U : (U >= F || ") + excuse + " ? P : -inf)");
    EXPECT_TRUE(is_caught(code_of(std::make_shared<CompiledPolicy>("", wrong)), {policy}))
        << excuse;
  }
}

TEST(GuardedFrontier, HasARangeOnlyWithManyActionsAndRounds) {
  const auto has_range = [](std::size_t actions, Count horizon) {
    const auto [low, high] = frontier_range(Sizes({needle(actions, Rational(1, 8)), "", horizon}));
    return low < high;
  };
  EXPECT_TRUE(has_range(65, ten_to_the(9)));
  EXPECT_FALSE(has_range(64, ten_to_the(15)));
  EXPECT_FALSE(has_range(65, 6 * ten_to_the(8)));
}

}  // namespace
}  // namespace banditcheck

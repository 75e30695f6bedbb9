#include <fmt/format.h>
#include <banditcheck/checks/exact/evaluation.hpp>
#include <banditcheck/checks/policies/catalogue.hpp>
#include <banditcheck/checks/simulation/formulas/file_simulator.hpp>
#include <banditcheck/checks/simulation/logged_outcomes.hpp>

#include "support/generators.hpp"
#include "support/helpers.hpp"
#include "support/policy_files.hpp"

namespace banditcheck {
namespace {

/// A policy of the reference, and the catalogue's file that says the same.
const std::vector<std::pair<std::string, std::string>>& twins() {
  static const std::vector<std::pair<std::string, std::string>> pairs{
      {"ucb", "ucb"},
      {"ucb1", "ucb1"},
      {"c-ucb", "c-ucb"},
      {"c-ucb:clock=round", "c-ucb:clock=round"},
      {"hac-ucb", "hac-ucb"},
      {"hac-ucb:slack=0,explore=1/4", "hac-ucb:slack=0,explore=1/4"},
      {"hac-ucb-star", "hac-ucb-star"},
      {"ucb:unseen=first,scale=0", "ucb:warm=1,scale=0"}};
  return pairs;
}

RC_GTEST_PROP(PolicyFiles, EqualTheReferenceMoveForMove, ()) {
  const Environment environment = *generate::environment();
  const auto [built_in, file] = *rc::gen::elementOf(twins());
  const Count horizon = *generate::between<Count>(1, 400);
  const OutcomeTable table(environment);
  Policy reference(parse_policy(built_in), environment.guess(), horizon);
  RandomOutcomes chance(table, Random(*generate::between(0U, 1000U)));
  LoggedOutcomes tape(table, chance, Random(1), [&](const auto& outcome) {
    RC_ASSERT(outcome.action == reference.choose());
    reference.observe(outcome.action, outcome.context, *outcome.reward);
  });
  const banditcheck::Run run = play(FileGame(read_policy(file), table, horizon), tape,
                                    {.shortest_leap = *rc::gen::element<Count>(0, 2, 64)});
  RC_ASSERT(reference.position().history.rounds == horizon);
  RC_ASSERT(run.switched == reference.switched());
}

TEST(PolicyFiles, KeepTheirDigestsSinceStoredResultsHoldThem) {
  const std::map<std::string, std::string> digests{{"bayes-ucb", "002008efc08c7230"},
                                                   {"c-ts", "e807bfb0c59ff172"},
                                                   {"c-ucb-2", "bc407fccf750566f"},
                                                   {"c-ucb", "83e3d256b28a9649"},
                                                   {"constant", "77db5335f4ff47a3"},
                                                   {"epsilon-greedy", "2c7aac522342a382"},
                                                   {"exp3", "bee8393d942b6ac3"},
                                                   {"explore-then-commit", "a20bf6d7a0ecf134"},
                                                   {"gaussian-thompson", "465c860bc835f0b5"},
                                                   {"guarded-c-ucb", "eee9f755e69d6a97"},
                                                   {"imed", "9cc060c4d750659a"},
                                                   {"kl-ucb", "dfd2e81b76e2b005"},
                                                   {"moss", "d5cd1d3157b1f4bc"},
                                                   {"softmax", "f84082e73f8aee8a"},
                                                   {"thompson", "4be83982115b6125"},
                                                   {"ucb-tuned", "f097a4a72c6b6d6a"},
                                                   {"ucb-v", "5e6800136eb7037b"},
                                                   {"ucb", "660f949138d20e68"},
                                                   {"ucb1", "69bad57f40efed76"},
                                                   {"uniform", "263dcd5b1a5d330f"},
                                                   {"lin-ucb", "7d98765a3ab1ffb4"},
                                                   {"shared-lin-ucb", "acd3234dd34473f8"},
                                                   {"lin-ts", "33b96a43ebc1b130"},
                                                   {"shared-lin-ts", "dab85d1e5d2b02e2"},
                                                   {"square-cb", "5b25c18fff97649b"},
                                                   {"top-two-thompson", "31aadcb1c24f884d"},
                                                   {"sliding-window-ucb", "360a1e0c14995dea"},
                                                   {"discounted-ucb", "32c327a15d6c8410"},
                                                   {"successive-elimination", "e6103b2d1210ecd6"},
                                                   {"gradient", "b5f18b781c390363"},
                                                   {"hac-ucb", "41304aff65d67061"},
                                                   {"hac-ucb-star", "e36011fc3ca288bb"}};
  for (const auto& [name, text] : catalogue())
    EXPECT_EQ(read_policy(name)->digest, digests.at(name)) << name;
}

TEST(PolicyFiles, TakeTheSameOptionsByNameAndAsAFile) {
  const auto as_file = [](const char* name, const char* options) {
    return parse_policy_file("", catalogue().at(name), options)->digest;
  };
  EXPECT_EQ(read_policy("ucb:warm=1")->digest, read_policy("ucb:unseen=first")->digest);
  EXPECT_EQ(as_file("ucb", "unseen=first"), read_policy("ucb:unseen=first")->digest);
  EXPECT_NE(as_file("ucb", "unseen=first"), read_policy("ucb")->digest);
  EXPECT_EQ(as_file("constant", "action=2"), read_policy("constant:action=2")->digest);
  EXPECT_EQ(as_file("ucb", "scale=log(2)"), read_policy("ucb:scale=log(2)")->digest);
  EXPECT_FALSE(read_policy("ucb:scale=log(2)")->twin);
  EXPECT_EQ(read_policy("UCB:Scale=2, clock=completed, unseen=first")->twin, PolicySpec::ucb1());
}

TEST(PolicyFiles, WithChanceTakeTheExactSideOfEachDecision) {
  const Environment environment(Table(2, Row{1}),
                                {{RewardLaw({{Rational(1, 10), 1}})}, {RewardLaw({{1, 1}})}});
  for (const auto& [condition, pulls] :
       std::vector<std::pair<std::string, Count>>{{"t <= floor(T^(1/3))", 10},
                                                  {"t^(1/3) < 4", 63},
                                                  {"max_a(total) <= 0.3", 4},
                                                  {"x < 1", 10}}) {
    const PolicyFile policy = file_with(R"({"state": {"x": {"start": 0, "update": "x + 0.1"}},
        "phases": [{"weights": "action == 0", "while": ")" +
                                        condition + R"("}, {"weights": "action == 1"}]})");
    Experiment({"", policy}, environment, 1000, {})
        .run({0, 1}, [&, &wanted = pulls](const banditcheck::Run& run) {
          EXPECT_EQ(run.pulls[0], wanted);
        });
  }
}

TEST(PolicyFiles, KeepStateAsTheTalliesWould) {
  const PolicyFile running_mean =
      file_with(R"json({"state": {"m": {"start": 0, "update": "played ? m + (reward - m)/n : m"}},
      "phases": [{"play": "n < 1"}, {"maximise": "m + sqrt(log(t)/n)"}]})json");
  const Environment environment = named_environment("simpson", {}).environment;
  StateBudget budget;
  EXPECT_EQ(evaluate_exactly(running_mean, environment, 12, budget).regret,
            evaluate_exactly(index_file("mean + sqrt(log(t)/n)"), environment, 12, budget).regret);
}

TEST(PolicyFiles, AreRefusedWithThePlaceAndTheCause) {
  for (const auto& [text, cause] : std::vector<std::pair<std::string, std::string>>{
           {R"({"phases": [{"maximise": "meen"}]})",
            "phase 1: maximise: position 1: unknown name \"meen\"; did you mean \"mean\""},
           {R"({"phases": [{"maximise": "guess"}]})", "still varies with the context"},
           {R"({"let": {"a": "b", "b": "a"}, "phases": [{"maximise": "n"}]})",
            "in terms of itself"},
           {R"({"let": {"n": 1}, "phases": [{"maximise": "n"}]})", "built in"},
           {R"({"phases": [{"maximise": "n", "while": "t < 9"}]})", "last for ever"},
           {R"({"phases": [{"maximise": "n"}, {"play": 1}]})", "never ends"},
           {R"({"phases": [{"play": "uniform() < 1"}]})", "only under maximise"},
           {R"({"phases": [{"maximise": "reward"}]})", "only in an update"},
           {R"({"phases": [{"maximise": "n", "play": 1}]})", "exactly one"},
           {R"({"marginals": [[1]]})", "Expected a policy"}}) {
    EXPECT_TRUE(refuses([&written = text] { file_with(written); }, cause));
  }
}

TEST(PolicyFiles, WriteOutEachNameOnceHoweverOftenItIsUsed) {
  std::string lets = R"("x0": "mean")";
  for (int i = 1; i <= 100; ++i) lets += fmt::format(R"(, "x{}": "x{} + x{}")", i, i - 1, i - 1);
  EXPECT_LT(
      file_with("{\"let\": {" + lets + R"(}, "phases": [{"maximise": "x100"}]})")->graph.size(),
      110U);
}

TEST(PolicyFiles, NameAFormulaThatHasNoValue) {
  const Environment environment = named_environment("simpson", {}).environment;
  const auto run = [&](const PolicyFile& policy) {
    Experiment({"", policy}, environment, 50, {}).run({0, 1});
  };
  EXPECT_TRUE(refuses([&] { run(file_with(R"({"phases": [{"maximise": "1/n"}]})")); },
                      "\"1/n\" has no value in round 1"));
  EXPECT_TRUE(refuses([&] { run(file_with(R"({"phases": [{"weights": "1/n"}]})")); }, "max(1, n)"));
  EXPECT_TRUE(refuses([&] { run(index_file("max(1, sqrt(20 - t))")); }, "round 21"));
  EXPECT_TRUE(refuses([&] { run(file_with(R"({"phases": [{"play": "n < 2"}]})")); },
                      "in round 5 no action"));
  EXPECT_NO_THROW(
      run(file_with(R"({"phases": [{"maximise": "n > 0 && total/n > 0.5 ? 1/n : inf"}]})")));
}

}  // namespace

}  // namespace banditcheck

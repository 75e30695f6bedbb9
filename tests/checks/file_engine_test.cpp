#include <fmt/format.h>

#include "support/exact_player.hpp"
#include "support/generated/writer.hpp"
#include "support/generated_terms.hpp"
#include "support/helpers.hpp"
#include "support/policy_files.hpp"

namespace banditcheck {
namespace {

std::string generated_file(std::uint64_t seed) {
  generated::Dice dice(seed);
  return to_json(generated::write_definition(dice));
}

/// Few kinds of reward and of guess, so that exact ties are common. Some rewards are no doubles.
Environment tied_environment(std::uint64_t seed) {
  Random random(seed);
  const std::size_t actions = random.pick(std::array<std::size_t, 6>{1, 2, 3, 4, 5, 9});
  const Rational half(1, 2);
  const Table rows{{half, half}, {Rational(1, 10), Rational(9, 10)}, {1, 0}};
  const std::vector laws{RewardLaw::bernoulli(half), RewardLaw::bernoulli(Rational(9, 10)),
                         RewardLaw::bernoulli(Rational(1, 5)), RewardLaw({{1, 1}}),
                         RewardLaw({{Rational(1, 10), half}, {Rational(7, 10), half}})};
  const std::size_t kinds = seed % 2 == 0 ? laws.size() : laws.size() - 1;
  Table marginals;
  std::vector<std::vector<RewardLaw>> rewards;
  for (Action action = 0; action < actions; ++action) {
    marginals.push_back(random.pick(rows));
    rewards.push_back({laws[random.below(kinds)], laws[random.below(kinds)]});
  }
  return {marginals, rewards};
}

std::uint64_t files_to_try(std::uint64_t usual) {
  const char* asked = std::getenv("BANDITCHECK_GENERATED_FILES");
  return asked == nullptr ? usual : std::stoull(asked);
}

TEST(FileEngineHeavy, MakesTheExactMovesOfGeneratedFiles) {
  constexpr Count horizon = 400;
  const std::uint64_t files = files_to_try(120);
  std::uint64_t that_leapt = 0;
  for (std::uint64_t seed = 1; seed <= files; ++seed) {
    const PolicyFile policy = file_with(generated_file(seed));
    const Agreement agreement =
        follow_exactly(policy, policy, tied_environment(seed), horizon, seed,
                       seed % 4 == 0 ? plain_kernels() : best_kernels());
    EXPECT_EQ(agreement.parting_round, 0) << "seed " << seed << ": " << generated_file(seed);
    that_leapt += agreement.steps < horizon ? 1 : 0;
  }
  EXPECT_GT(that_leapt, files / 5);
}

TEST(FileEngineHeavy, MakesTheExactMovesOfDeployedFiles) {
  const Environment real = named_environment("gaussian:-0.5,0.1,0.1", {}).environment;
  for (std::uint64_t seed = 1; seed <= files_to_try(200); ++seed) {
    generated::Dice dice(seed);
    auto [definition, deployment] = generated::write_deployed_policy(dice);
    // An environment gives no features.
    definition.guess_as_features = definition.ridge.has_value();
    const PolicyFile policy = deployed_file(to_json(definition), deployment);
    const Agreement agreement =
        follow_exactly(policy, policy, deployment.rewards.is_unit() ? tied_environment(seed) : real,
                       400, seed, seed % 4 == 0 ? plain_kernels() : best_kernels());
    EXPECT_EQ(agreement.parting_round, 0) << "seed " << seed << ": " << to_json(definition);
  }
}

TEST(FileEngine, PartsFromAFileWithAnotherWindowRidgeOrLateness) {
  const Environment environment = named_environment("simpson:actions=3", {}).environment;
  const PolicyFile ucb = read_policy("ucb1");
  const std::vector<std::pair<PolicyFile, PolicyFile>> pairs{
      {read_policy("sliding-window-ucb:window=20"), read_policy("sliding-window-ucb:window=21")},
      {read_policy("lin-ucb:features=guess"), read_policy("lin-ucb:features=guess,lambda=2")},
      {with_lateness(ucb, {4}), with_lateness(ucb, {5})},
      {with_lateness(ucb, {1, Range{0, 3}}), ucb}};
  for (const auto& [one, other] : pairs) {
    EXPECT_EQ(follow_exactly(one, one, environment, 300).parting_round, 0) << one->name;
    EXPECT_GT(follow_exactly(one, other, environment, 300).parting_round, 0) << one->name;
  }
}

TEST(FileEngine, PartsFromAFileThatDiffersOnlyBeyondDoubles) {
  // With so many actions, some are sure to have equal tallies, and a mean of 1/3.
  const Environment environment(Table(21, Row{1}),
                                std::vector(21, std::vector{RewardLaw::bernoulli(Rational(2, 5))}));
  const auto with_state = [](const std::string& update) {
    return file_with(
        R"({"state": {"q": {"start": 0, "update": ")" + update +
        R"json("}}, "phases": [{"play": "n < 1"}, {"maximise": "q + sqrt(log(t)/n)"}]})json");
  };
  const std::vector<std::pair<PolicyFile, PolicyFile>> pairs{
      {index_file("mean + sqrt(log(t)/n)"), index_file("mean + sqrt(log(t)/n) + 1e-30*action")},
      {index_file("mean >= 1/3 ? -n : -2*n"), index_file("mean > 1/3 ? -n : -2*n")},
      {index_file("floor(3*mean) - n/4"), index_file("floor(3*mean - 1e-30) - n/4")},
      {with_state("played ? q + (reward - q)/n : q"),
       with_state("played ? q + (reward - q)/n + 1e-30*t : q")},
      {with_state("0.9*q + played*reward/10"),
       with_state("0.9*q + played*reward/10 + action/1e30")}};
  for (const auto& [one, other] : pairs) {
    EXPECT_EQ(follow_exactly(one, one, environment, 150).parting_round, 0);
    EXPECT_EQ(follow_exactly(other, other, environment, 150).parting_round, 0);
    EXPECT_GT(follow_exactly(one, other, environment, 150).parting_round, 0);
  }
}

TEST(FileEngineHeavy, MakesTheExactMovesWhereIntervalsFail) {
  const std::vector<std::pair<std::string, std::string>> updates_and_rules{
      {"played ? x + (reward - x)/n : x", R"json("maximise": "x + sqrt(2*log(t)/max(1, n))")json"},
      {"x + played*0.1*(reward - x)", R"("maximise": "x", "explore": 0.2)"},
      {"3.9*x*(1 - x) + played/1000", R"json("maximise": "mean + x/(1 + n)")json"},
      {"(x + played*reward)/sum_a(x + played*reward)", R"("weights": "x")"},
      {"x*1e-30*(1 + played*reward)", R"("maximise": "x/(1 + n)^3", "explore": 0.1)"},
      {"x + 0.1 >= 1 ? 0 : x + 0.1*played", R"("maximise": "mean - x")"},
      {"played ? x*exp(40*reward/probability) : x", R"("weights": "x", "explore": 0.3)"},
      {"max(0, x + played*(reward - max_a(mean)))",
       R"json("maximise": "sqrt(max_a(mean) - mean) + x - n/9")json"},
      {"x/3 + played", R"json("maximise": "floor(3*beta(1 + total, x + 0.5))")json"}};
  for (const auto& [update, rule] : updates_and_rules) {
    const PolicyFile policy = file_with(
        fmt::format(R"({{"state": {{"x": {{"start": 0.3, "update": "{}"}}}}, "phases": [{{{}}}]}})",
                    update, rule));
    for (const char* name : {"bernoulli:0.5,0.5,0.6,0.5,0.4", "simpson", "gaussian:0,0.1,0.1"}) {
      if (name[0] == 'g' && update.find("reward - x") == std::string::npos) continue;
      EXPECT_EQ(follow_exactly(policy, policy, named_environment(name, {}).environment, 700)
                    .parting_round,
                0)
          << update << " on " << name;
    }
  }
}

// Each has a row that some rounds leave out, and that a later formula or a tie then needs.
TEST(FileEngineHeavy, MakesTheExactMovesWhereWorkIsSpared) {
  const std::vector<std::pair<std::string, std::string>> updates_and_rules{
      {"played && n >= 2*x ? n + mean/3 : x", "mean + 1/sqrt(x)"},
      {"t > 7*floor(t/7) ? x : mean + sqrt(variance/(n + 1))", "x + 2/sqrt(n + 1)"},
      {"played && reward > 0 ? x + 1/(n + 1) : x", "x + sqrt(1/(n + 1)) - n/50"},
      {"played && mean < max_a(mean) ? sum_z(frequency*context.mean) : x", "x - n/9"},
      {"played ? x + 1/3 : 0", "mean + log(t)/(n + 1) - 0.1*x"},
      {"played ? x + sqrt(total + 1)/(n + 2) : x/2", "x*log(t + 1) + 3/(n + 2)"},
      {"played ? x - 0.3 : x", "mean + x*sqrt(t)"}};
  for (const auto& [update, rule] : updates_and_rules) {
    const auto file = [&](const std::string& more) {
      return file_with(fmt::format(
          R"({{"state": {{"x": {{"start": 1, "update": "{}"}}}}, "phases": [{{"maximise": "{}{}"}}]}})",
          update, rule, more));
    };
    for (const char* name :
         {"poster-benign:actions=6", "poster-confounded", "gaussian:0.5,0.5,0.6"}) {
      if (name[0] == 'g' && update.find("sqrt(total") != std::string::npos) continue;
      const Environment environment = named_environment(name, 5000).environment;
      EXPECT_EQ(follow_exactly(file(""), file(""), environment, 600).parting_round, 0)
          << update << " on " << name;
      EXPECT_GT(follow_exactly(file(""), file(" + action/1e30"), environment, 600).parting_round, 0)
          << update << " on " << name;
    }
  }
}

TEST(FileEngineHeavy, MakesTheExactMovesWhereARoundLeavesRoundedStateAsItIs) {
  const Environment environment =
      named_environment("bernoulli:0.1,0.5,0.3,0.2,0.6", {}).environment;
  const auto file = [](const std::string& x, const std::string& y) {
    return file_with(fmt::format(
        R"json({{"state": {{"x": {{"start": "1/3", "update": "{}"}}, "y": {{"start": 0, "update": "{}"}}}},
            "phases": [{{"weights": "exp((x - y)/20 + mean)", "explore": 0.1}}]}})json",
        x, y));
  };
  const std::string gain = "played ? x + reward/probability : x";
  for (const char* y : {"y", "played ? y + (1 - reward)/probability : y", "played ? y + 1 : y",
                        "y + reward*max_a(probability)", "y + (1 - reward)*probability"}) {
    EXPECT_EQ(follow_exactly(file(gain, y), file(gain, y), environment, 500).parting_round, 0) << y;
    EXPECT_GT(follow_exactly(file(gain, y), file("x", y), environment, 500).parting_round, 0) << y;
  }
}

TEST(FileEngineHeavy, MakesTheExactMovesUnderEveryNestingOfTwoChoices) {
  const Environment environment =
      named_environment("bernoulli:0.5,0.9,0.5,0.2,0.5", {}).environment;
  const std::array conditions{"played", "played == 0", "reward > 0", "n > 2",
                              "played && reward > 0"};
  const std::array values{"x", "x + 1/3", "0"};
  for (std::size_t number = 0; number < std::size_t{5} * 5 * 3 * 3 * 3; ++number) {
    const std::string update = fmt::format(
        "{} ? ({} ? {} : {}) : {}", conditions.at(number % 5), conditions.at(number / 5 % 5),
        values.at(number / 25 % 3), values.at(number / 75 % 3), values.at(number / 225));
    const PolicyFile policy = file_with(fmt::format(
        R"({{"state": {{"x": {{"start": 1, "update": "{}"}}}}, "phases": [{{"maximise": "x - n/7"}}]}})",
        update));
    EXPECT_EQ(follow_exactly(policy, policy, environment, 40).parting_round, 0) << update;
  }
}

TEST(FileEngineHeavy, MakesTheExactMovesWithManyActions) {
  const Environment environment =
      named_environment("poster-confounded:actions=134", {}).environment;
  for (const char* name : {"moss", "c-ucb", "imed", "softmax", "epsilon-greedy", "c-ts"})
    EXPECT_EQ(follow_exactly(read_policy(name), read_policy(name), environment, 400).parting_round,
              0)
        << name;
}

TEST(FileEngine, RefusesAnUpdateThatHasNoValueForAnActionNotPlayed) {
  const Environment environment = named_environment("simpson", {}).environment;
  for (const auto& [start, update] :
       std::vector<std::pair<std::string, std::string>>{{"0", "x + played*(reward - x)/n"},
                                                        {"inf", "played ? x + (reward - x)/2 : x"},
                                                        {"inf", "x + played*x"}}) {
    const PolicyFile policy = file_with(fmt::format(
        R"({{"state": {{"x": {{"start": "{}", "update": "{}"}}}}, "phases": [{{"maximise": "x"}}]}})",
        start, update));
    EXPECT_TRUE(refuses([&] { Experiment({"", policy}, environment, 9, {}).run({0, 1}); },
                        "no value in round 1"))
        << update;
  }
}

/// The pulls of the first action in many runs, in order.
std::vector<Count> sorted_pulls(const FileGame& game, const OutcomeTable& outcomes,
                                Count shortest_leap, Count& steps) {
  std::vector<Count> pulls;
  for (std::uint64_t run = 0; run < 1500; ++run) {
    RandomOutcomes chance(outcomes, Random(run, static_cast<std::uint64_t>(shortest_leap)));
    const banditcheck::Run played = play(game, chance, {.shortest_leap = shortest_leap});
    pulls.push_back(played.pulls[0]);
    steps += played.steps;
  }
  std::ranges::sort(pulls);
  return pulls;
}

double distance_between(const std::vector<Count>& one, const std::vector<Count>& other) {
  std::ptrdiff_t widest = 0;
  for (const auto* sample : {&one, &other}) {
    for (const Count value : *sample) {
      widest = std::max(widest, std::abs((std::ranges::upper_bound(one, value) - one.begin()) -
                                         (std::ranges::upper_bound(other, value) - other.begin())));
    }
  }
  return static_cast<double>(widest) / static_cast<double>(one.size());
}

TEST(FileLeapsHeavy, HaveTheLawOfSteppingOnGeneratedFiles) {
  constexpr Count horizon = 150;
  const Environment environment = named_environment("bernoulli:0.35,0.7", {}).environment;
  const Environment shifted = named_environment("bernoulli:0.5,0.7", {}).environment;
  const OutcomeTable table(environment);
  const double limit = std::sqrt(std::log(2e6) / 1500);  // A false alarm once in a million.
  int tried = 0;
  int controls_rejected = 0;
  for (std::uint64_t seed = 1; tried < 10; ++seed) {
    const PolicyFile policy = file_with(generated_file(seed));
    if (policy->is_random || !Contender{"", policy}.can_leap()) continue;
    const FileGame game(policy, table, horizon);
    Count steps = 0;
    const std::vector<Count> leaping = sorted_pulls(game, table, 2, steps);
    if (steps > 1500 * horizon * 3 / 4) continue;
    ++tried;
    const std::vector<Count> stepping = sorted_pulls(game, table, 0, steps);
    EXPECT_LT(distance_between(leaping, stepping), limit) << "seed " << seed;
    if (distance_between(sorted_pulls(game, OutcomeTable(shifted), 2, steps), stepping) > limit)
      ++controls_rejected;
  }
  EXPECT_GE(controls_rejected, 5);
}

}  // namespace
}  // namespace banditcheck

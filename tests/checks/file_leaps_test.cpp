#include <fmt/format.h>
#include <banditcheck/checks/exact/evaluation.hpp>

#include "support/exact_player.hpp"
#include "support/helpers.hpp"
#include "support/policy_files.hpp"

namespace banditcheck {
namespace {

TEST(FileLeapsHeavy, MakeTheMovesOfStepping) {
  constexpr Count horizon = 20'000;
  const RewardLaw spread({{Rational(1, 10), Rational(1, 2)}, {Rational(7, 9), Rational(1, 2)}});
  const Environment uneven(
      Table(3, Row{1}),
      {{spread}, {RewardLaw({{Rational(3, 4), 1}})}, {RewardLaw::bernoulli(Rational(1, 5))}});
  for (const Environment& environment : {named_environment("simpson", {}).environment, uneven}) {
    for (const char* name : {"ucb1", "moss", "ucb-v", "ucb-tuned", "kl-ucb", "imed", "bayes-ucb",
                             "explore-then-commit:plays=500", "hac-ucb-star", "c-ucb-2"}) {
      const auto [parting_round, steps] =
          follow_exactly(read_policy(name), read_policy(name), environment, horizon);
      EXPECT_EQ(parting_round, 0) << name;
      EXPECT_LT(steps, horizon / 2) << name;
    }
  }
  EXPECT_GT(follow_exactly(read_policy("ucb1:scale=2.1"), read_policy("ucb1"), uneven, horizon)
                .parting_round,
            0);
}

/// Tries each granted leap with its worst and its best outcomes, which chance would never draw.
class ExtremeLeaps final : public OutcomeSource {
 public:
  explicit ExtremeLeaps(const FileGame& game)
      : game_(game),
        chance_(game.table, Random(1)),
        facts_(game.table, game.setting.policy->reads) {}

  OutcomeId draw(Action action) override {
    const OutcomeId id = chance_.draw(action);
    facts_.record(id, 1);
    return id;
  }

  void leap(Action first, Action last, Count cycles, std::vector<Batch>& batches) override {
    for (OutcomeId id = game_.table.first_of(first); id < game_.table.first_of(first + 1); ++id) {
      SimulatedFacts later = facts_;
      later.record(id, cycles - 1);
      ExactRun run(game_.setting, later);
      run.advance();
      EXPECT_EQ(run.choice(), first);
    }
    ++leaps;
    chance_.leap(first, last, cycles, batches);
    for (const auto& [id, times] : batches) facts_.record(id, times);
  }

  [[nodiscard]] std::unique_ptr<OutcomeSource> silent_copy() const override {
    return chance_.silent_copy();
  }

  int leaps = 0;

 private:
  const FileGame& game_;
  RandomOutcomes chance_;
  SimulatedFacts facts_;
};

/// Each needs the certificate to know that two of its values move together.
std::vector<PolicyFile> files_with_relations() {
  std::vector<PolicyFile> files;
  for (const char* name : {"ucb-plus", "guarded", "pooled-variance"})
    files.push_back(read_policy(data_file(fmt::format("speed/{}.json", name))));
  for (const char* index :
       {"mean + sqrt((log(t) - log(n))/n)", "mean + sqrt(log(1 + t - n)/n)",
        "mean + sqrt(log(sum_a(n)/n)/n)", "mean >= max_a(mean) ? 1 : mean + sqrt(2*log(t)/n)",
        "sqrt(log(t)/n) - sqrt(max_a(mean) - mean)",
        "mean + sqrt(2*log(t)/n) >= max_a(mean) && mean < max_a(mean) ? 2 : mean",
        "total/n + sqrt((n - total)*log(t))/n + log(t)/n", "-n*kl(mean, max_a(mean)) - log(n)"})
    files.push_back(index_file(index));
  return files;
}

TEST(FileLeapsHeavy, SurviveTheirExtremeOutcomes) {
  const Environment environment = named_environment("simpson", {}).environment;
  const OutcomeTable table(environment);
  std::vector<PolicyFile> files = files_with_relations();
  for (const char* name : {"ucb1", "moss", "ucb-v", "ucb-tuned", "kl-ucb", "c-ucb:clock=round"})
    files.push_back(read_policy(name));
  for (std::size_t file = 0; file < files.size(); ++file) {
    const FileGame game(files[file], table, 1'000'000'000'000);
    ExtremeLeaps source(game);
    play(game, source, {.max_steps = 30'000});
    EXPECT_GT(source.leaps, 30) << "file " << file;
  }
}

TEST(FileLeapsHeavy, ReachFarWhereValuesMoveTogetherOrTheStateStays) {
  const Environment environment = named_environment("simpson", {}).environment;
  const OutcomeTable table(environment);
  std::vector<PolicyFile> files = files_with_relations();
  files.push_back(read_policy("successive-elimination"));
  files.push_back(read_policy(data_file("speed/generated-1005.json")));
  for (std::size_t file = 0; file < files.size(); ++file) {
    RandomOutcomes chance(table, Random(1));
    const FileGame game(files[file], table, 1'000'000'000'000);
    EXPECT_EQ(play(game, chance, {.max_steps = 1'000'000}).unplayed, 0) << "file " << file;
    EXPECT_EQ(follow_exactly(files[file], files[file], environment, 6000).parting_round, 0)
        << "file " << file;
  }
}

TEST(FileLeapsHeavy, StopShortOfAChangeInTheState) {
  const Environment environment = named_environment("bernoulli:0.2,0.9", {}).environment;
  for (const char* change :
       {"t == 700", "n == 700", "played && total >= 500", "t - n > 0 && n > 900"}) {
    const PolicyFile policy = file_with(fmt::format(
        R"({{"state": {{"off": {{"start": 0, "update": "{} ? action : off"}}}}, "phases": [{{"maximise": "action - 2*off"}}]}})",
        change));
    const auto [parting_round, steps] = follow_exactly(policy, policy, environment, 2000);
    EXPECT_EQ(parting_round, 0) << change;
    EXPECT_LT(steps, 500) << change;
  }
}

TEST(FileLeapsHeavy, HaveTheExactLaw) {
  constexpr Count horizon = 60;
  constexpr std::uint64_t runs = 20'000;
  const Environment environment(Table(2, Row{1}), {{RewardLaw::bernoulli(Rational(1, 5))},
                                                   {RewardLaw::bernoulli(Rational(4, 5))}});
  const OutcomeTable table(environment);
  const FileGame game(read_policy("ucb1:scale=1/2"), table, horizon);
  std::map<Rational, double> shares;
  Count steps = 0;
  for (std::uint64_t run = 0; run < runs; ++run) {
    RandomOutcomes chance(table, Random(run));
    const auto result = play(game, chance, {.shortest_leap = 2});
    shares[result.pulls[0] * Rational(3, 5)] += 1.0 / runs;
    steps += result.steps;
  }
  const auto distance_from = [&](const char* policy) {
    StateBudget budget;
    std::map<Rational, double> surplus = shares;
    for (const auto& [regret, chance] :
         evaluate_exactly(read_policy(policy), environment, horizon, budget, {true}).law)
      surplus[regret] -= chance.to_double();
    double running = 0;
    double widest = 0;
    for (const auto& entry : surplus) widest = std::max(widest, std::abs(running += entry.second));
    return widest;
  };
  const double limit = std::sqrt(std::log(2e6) / (2 * runs));  // A false alarm once in a million.
  EXPECT_LT(distance_from("ucb1:scale=1/2"), limit);
  EXPECT_GT(distance_from("ucb1:scale=0.6"), limit);
  EXPECT_LT(steps, horizon * Count{runs} * 3 / 4);
}

}  // namespace
}  // namespace banditcheck

#include "support/generated/deployed_faults.hpp"

#include <string>
#include <vector>

namespace banditcheck::generated {

std::optional<Slip> plant_deployed_fault(const Definition& definition, const Deployment& deployment,
                                         Dice& dice) {
  struct Recipe {
    Fault fault;
    bool has_place;
    const char* words;
  };
  const std::string file = to_json(definition);
  const auto has = [&](const char* text) { return file.find(text) != std::string::npos; };
  const bool linear = definition.ridge.has_value();
  const bool forgets = definition.window.has_value();
  const bool late = deployment.is_late();
  const bool batched = deployment.batch > 1;
  std::vector<Recipe> recipes = {
      {Fault::kInverseStartsAsLambda, linear, "the inverse starts as lambda times the identity"},
      {Fault::kWidthWithoutRoot, has(".width"), "a width lacks its root"},
      {Fault::kLoopOverFeatures, linear, "only as many actions are scored as there are features"},
      {Fault::kRankOneWithoutDenominator, linear, "a rank-one update lacks its denominator"},
      {Fault::kStaleTheta, linear, "theta lacks the latest outcome"},
      {Fault::kNoiseForEachAction, has(".noise"), "each action draws apart from the shared model"},
      {Fault::kFeaturesWhenLearned, linear && late, "an outcome gets the latest features"},
      {Fault::kChanceWhenLearned, late && has("probability"), "an update sees the latest chances"},
      {Fault::kRoundWhenLearned, late && has("update"), "an update sees the latest round as t"},
      {Fault::kPendingAsFailures, late, "pending moves count as failures"},
      {Fault::kCreditedToLatestMove, late, "an outcome is credited to the latest move"},
      {Fault::kZeroRewardsUncounted, late, "past the first, only rewarded plays are counted"},
      {Fault::kBatchIgnored, batched, "it learns without waiting for the batch"},
      {Fault::kBatchOneLonger, batched, "a batch is one round too long"},
      {Fault::kBatchBackwards, late, "outcomes that come together are learned backwards"},
      {Fault::kBestStartsFromZero, deployment.rewards.low < 0 || linear,
       "the search for the best starts from 0"},
      {Fault::kClippedRewards, !deployment.rewards.is_unit(), "rewards are clipped to [0, 1]"},
      {Fault::kRankOffByOne, has("min_a(draw)"), "where lower is better, the rank is off by one"},
      {Fault::kStateOfPlayedOnly, has("discount*"), "only what came up is discounted"},
      {Fault::kWindowOneLonger, forgets, "the window is one too long"},
      {Fault::kWindowOneShorter, forgets, "the window is one too short"},
      {Fault::kWindowForEachAction, forgets, "each action has a window of its own plays"},
      {Fault::kWindowTotalNeverFalls, forgets, "what leaves the window stays in its total"},
  };
  std::erase_if(recipes, [](const Recipe& recipe) { return !recipe.has_place; });
  if (recipes.empty()) return std::nullopt;
  const Recipe recipe = dice.pick(recipes);
  return Slip{recipe.words, definition, recipe.fault};
}

}  // namespace banditcheck::generated

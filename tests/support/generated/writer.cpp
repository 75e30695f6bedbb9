#include "support/generated/writer.hpp"

#include <algorithm>
#include <cstdint>

#include "support/generated/draft.hpp"

namespace banditcheck::generated {
namespace {

constexpr std::size_t kMostOperations = 25;
constexpr std::size_t kMostState = 4;
/// A file may have these and not use them.
constexpr int kCircumstances = kWarm | kUnit | kLate;

/// How the main phase of a policy is random.
enum class Chance : std::uint8_t { kNone, kExplore, kWeights, kDraws };

/// The kind of file is settled first, so that discarded drafts do not skew the shares.
struct Outline {
  Chance chance = Chance::kNone;
  int features = kUnit;
};

Outline draw_outline(Dice& dice) {
  Outline outline;
  if (dice.percent(40)) {
    const std::size_t roll = dice.below(40);
    outline.chance = roll < 13 ? Chance::kExplore : Chance::kWeights;
    if (roll >= 31) outline.chance = Chance::kDraws;
  }
  if (dice.percent(45)) outline.features |= kState;
  if (dice.percent(30)) outline.features |= kPooling;
  if (outline.chance == Chance::kNone && dice.percent(3)) outline.features |= kSlow;
  if (outline.chance == Chance::kWeights && (outline.features & kState) != 0 && dice.percent(65)) {
    outline.features |= kProbability;
  }
  return outline;
}

enum class Addition : std::uint8_t {
  kRegressions,
  kForgetting,
  kLateFeedback,
  kRealRewards,
  kScopedState,
  kFunctions,
  kDraws
};

void add_regressions(Outline& outline, Dice& dice) {
  const int models = dice.pick<int>(
      {kOwnModels, kOwnModels, kSharedModel, kSharedModel, kOwnModels | kSharedModel});
  outline.features = (outline.features & ~kUnit) | kLinear | models;
  if (dice.percent(20)) outline.chance = Chance::kDraws;
}

void add_lateness(Outline& outline, Deployment& deployment, Dice& dice) {
  const std::size_t roll = dice.below(100);
  if (roll < 55) deployment.batch = dice.pick<Count>({2, 3, 5, 10, 32});
  if (roll >= 40) deployment.delay = dice.pick<Range>({{0, 1}, {0, 3}, {1, 1}, {2, 6}, {0, 20}});
  outline.features |= kLate;
  if (dice.percent(50)) outline.features |= kPending;
  if (dice.percent(15)) {
    outline.chance = Chance::kWeights;
    outline.features |= kState | kProbability;
  }
}

void add_to_outline(Addition addition, Outline& outline, Deployment& deployment, Dice& dice) {
  switch (addition) {
    case Addition::kRegressions:
      add_regressions(outline, dice);
      break;
    case Addition::kForgetting:
      outline.features |= kWindow;
      break;
    case Addition::kLateFeedback:
      add_lateness(outline, deployment, dice);
      break;
    case Addition::kRealRewards:
      deployment.rewards = dice.pick<RewardRange>(
          {{-1, 1}, {-1, 0}, {-5, -1}, {-10, 10}, {-0.5, 2.5}, {0, 5}, {1, 5}, {0, 100}});
      outline.features &= ~kUnit;
      break;
    case Addition::kScopedState:
      outline.features |= kScopes;
      break;
    case Addition::kFunctions:
      outline.features |= kModAndArgmax;
      break;
    case Addition::kDraws:
      outline.features |= kCoinAndGamma;
      outline.chance = Chance::kDraws;
      break;
  }
}

Outline draw_deployed_outline(Deployment& deployment, Dice& dice) {
  using enum Addition;
  Outline outline = draw_outline(dice);
  const Addition main =
      dice.pick({kRegressions, kRegressions, kRegressions, kForgetting, kForgetting, kLateFeedback,
                 kLateFeedback, kRealRewards, kScopedState, kScopedState, kFunctions, kDraws});
  const Addition other =
      dice.percent(35) ? dice.pick({kRegressions, kForgetting, kScopedState, kFunctions}) : main;
  const bool late = dice.percent(20);
  const bool real = dice.percent(20);
  for (const Addition addition :
       {kRegressions, kForgetting, kLateFeedback, kRealRewards, kScopedState, kFunctions, kDraws}) {
    if (addition == main || addition == other || (addition == kLateFeedback && late) ||
        (addition == kRealRewards && real))
      add_to_outline(addition, outline, deployment, dice);
  }
  outline.features &= ~kSlow;
  if (outline.chance != Chance::kWeights) outline.features &= ~kProbability;
  return outline;
}

PhaseDefinition& add_ruling_phase(Draft& draft, Dice& dice, Chance chance) {
  if (chance == Chance::kWeights) {
    PhaseDefinition& phase = draft.add_phase(Rule::kWeights, "weights");
    if (dice.percent(25)) phase.explore = draft.write("explore");
    return phase;
  }
  if (chance == Chance::kDraws) {
    PhaseDefinition& phase = draft.add_phase(Rule::kMaximise, "drawn_index");
    if (dice.percent(10)) phase.explore = draft.write("explore");
    return phase;
  }
  PhaseDefinition& phase = dice.percent(7) ? draft.add_phase(Rule::kPlay, "rota")
                                           : draft.add_phase(Rule::kMaximise, "index");
  if (chance == Chance::kExplore) phase.explore = draft.write("explore");
  return phase;
}

/// Phases other than the main one are often deterministic, even in a randomised file.
Chance side_chance(const Outline& outline, Dice& dice) {
  if (outline.chance == Chance::kNone || (outline.features & kProbability) != 0) {
    return outline.chance;
  }
  return dice.pick({Chance::kNone, Chance::kNone, Chance::kExplore, outline.chance});
}

void add_phases(Draft& draft, Dice& dice, const Outline& outline) {
  if ((outline.features & kPending) != 0 && dice.percent(35)) {
    draft.add_phase(Rule::kPlay, "dispatching");
  } else if (dice.percent(68)) {
    draft.add_phase(Rule::kPlay, "warming");
    draft.allow(kWarm);
  }
  const auto middle_phases = dice.pick<std::size_t>({0, 0, 0, 0, 0, 1, 1, 1, 1, 2});
  bool main_is_due = true;
  for (std::size_t i = 0; i < middle_phases; ++i) {
    if (dice.percent(35)) {
      PhaseDefinition& phase = draft.add_phase(Rule::kPlay, "sampling");
      if (dice.percent(15)) phase.lasts_while = draft.write("while");
      continue;
    }
    const bool is_main = main_is_due && dice.percent(50);
    main_is_due = main_is_due && !is_main;
    const Chance chance = is_main ? outline.chance : side_chance(outline, dice);
    PhaseDefinition& phase = add_ruling_phase(draft, dice, chance);
    phase.lasts_while = draft.write("while");
  }
  add_ruling_phase(draft, dice, main_is_due ? outline.chance : side_chance(outline, dice));
}

/// `gain` divides by the chance of a move, which only exploring keeps clear of 0.
void protect_importance_weights(Draft& draft) {
  if (!draft.has_name("gain")) return;
  for (PhaseDefinition& phase : draft.definition().phases) {
    if (phase.rule == Rule::kWeights && !phase.explore) phase.explore = draft.write("explore");
  }
}

bool is_ordinary(Definition& definition) {
  // Nobody freezes tallies before the first round.
  if (!definition.phases.front().freeze.empty()) return false;
  const auto is_short = [](const Site& site) {
    return site.formula->operations() <= kMostOperations;
  };
  return definition.state.size() <= kMostState &&
         std::ranges::all_of(sites_of(definition), is_short);
}

/// Adds what the formulas of a finished draft rest on.
void add_keys(Draft& draft, Dice& dice) {
  Definition& definition = draft.definition();
  if ((draft.used() & kLinear) != 0) {
    definition.ridge = draft.write("ridge_key");
    definition.guess_as_features = dice.percent(40);
  }
  if ((draft.used() & kWindow) != 0) definition.window = draft.write("window_key");
  if (!draft.has_name("uplift")) return;
  for (PhaseDefinition& phase : definition.phases) phase.freeze.push_back({"anchor", {"mean"}});
}

Definition write_to_outline(const Outline& outline, Dice& dice) {
  while (true) {
    Draft draft(dice, outline.features);
    add_phases(draft, dice, outline);
    protect_importance_weights(draft);
    if (((draft.used() ^ outline.features) & ~kCircumstances) == 0 &&
        is_ordinary(draft.definition())) {
      add_keys(draft, dice);
      return draft.definition();
    }
  }
}

}  // namespace

Definition write_definition(Dice& dice) { return write_to_outline(draw_outline(dice), dice); }

DeployedPolicy write_deployed_policy(Dice& dice) {
  Deployment deployment;
  const Outline outline = draw_deployed_outline(deployment, dice);
  return {write_to_outline(outline, dice), deployment};
}

}  // namespace banditcheck::generated

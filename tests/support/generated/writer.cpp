#include "support/generated/writer.hpp"

#include <algorithm>
#include <cstdint>

#include "support/generated/draft.hpp"

namespace banditcheck::generated {
namespace {

constexpr std::size_t kMostOperations = 25;
constexpr std::size_t kMostState = 4;

/// How the main phase of a policy is random.
enum class Chance : std::uint8_t { kNone, kExplore, kWeights, kDraws };

/// The kind of file is settled first, so that discarded drafts do not skew the shares.
struct Outline {
  Chance chance = Chance::kNone;
  int features = kPlain;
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
  if (dice.percent(68)) {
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

}  // namespace

Definition write_definition(Dice& dice) {
  const Outline outline = draw_outline(dice);
  while (true) {
    Draft draft(dice, outline.features);
    add_phases(draft, dice, outline);
    protect_importance_weights(draft);
    if ((draft.used() & ~kWarm) == outline.features && is_ordinary(draft.definition())) {
      return draft.definition();
    }
  }
}

}  // namespace banditcheck::generated

#include <algorithm>
#include <array>
#include <banditcheck/checks/claims/candidates.hpp>
#include <banditcheck/checks/claims/moves.hpp>
#include <cmath>
#include <numeric>

namespace banditcheck {
namespace {

/// Larger cases would take too long to confirm.
constexpr std::size_t most_climbed_actions = 4096;
constexpr std::size_t most_climbed_pairs = 20'000;

/// What one action gives in one context.
struct Entry {
  double chance;
  double guess;
  double reward;
  bool operator==(const Entry&) const = default;
};
using Arm = std::vector<Entry>;
using Draft = std::vector<Arm>;

/// What was drawn for a move. Places are shares of the way through a list, so that they fit any
/// size.
struct Step {
  /// From −1 to 1, and often small.
  double size;
  double action_place;
  double context_place;
  double other_place;

  [[nodiscard]] double factor() const { return std::pow(4, size); }
  [[nodiscard]] static std::size_t at(double place, std::size_t count) {
    return static_cast<std::size_t>(place * static_cast<double>(count));
  }
  [[nodiscard]] const Arm& arm_in(const Draft& draft) const {
    return draft[at(action_place, draft.size())];
  }
  [[nodiscard]] Context context_in(const Draft& draft) const {
    return at(context_place, draft.front().size());
  }
  [[nodiscard]] Context other_context_in(const Draft& draft) const {
    const std::size_t contexts = draft.front().size();
    return (context_in(draft) + 1 + at(other_place, contexts - 1)) % contexts;
  }
};

Draft draft_of(const Environment& environment) {
  Draft draft(environment.actions());
  for (Action a = 0; a < draft.size(); ++a) {
    for (Context z = 0; z < environment.contexts(); ++z) {
      draft[a].push_back({environment.marginals()[a][z].to_double(),
                          environment.guess()[a][z].to_double(),
                          environment.rewards()[a][z].mean().to_double()});
    }
  }
  return draft;
}

Environment environment_from(const Draft& draft, const Integer& grid) {
  Table marginals;
  Table guess;
  RewardTable rewards;
  for (const Arm& arm : draft) {
    marginals.emplace_back();
    guess.emplace_back();
    rewards.emplace_back();
    for (const Entry& entry : arm) {
      marginals.back().push_back(Rational::from_double(entry.chance));
      guess.back().push_back(Rational::from_double(entry.guess));
      rewards.back().push_back(RewardLaw::bernoulli(
          rounded(Rational::from_double(std::clamp(entry.reward, 0.0, 1.0)), grid)));
    }
  }
  return {rounded(marginals, grid), rewards, rounded(guess, grid)};
}

double mean_of(const Arm& arm) {
  return std::accumulate(arm.begin(), arm.end(), 0.0, [](double sum, const Entry& entry) {
    return sum + entry.chance * entry.reward;
  });
}

double best_mean(const Draft& draft) { return mean_of(std::ranges::max(draft, {}, mean_of)); }

/// The scale on which a change of reward matters.
double widest_gap(const Draft& draft) {
  return best_mean(draft) - mean_of(std::ranges::min(draft, {}, mean_of));
}

template <class Change>
void change_entries(Draft& draft, const Change& change) {
  for (Arm& arm : draft) std::ranges::for_each(arm, change);
}

template <class Change>
void change_equal_arms(Draft& draft, const Step& step, const Change& change) {
  // NOLINTNEXTLINE(performance-unnecessary-copy-initialization): the loop changes the original.
  const Arm chosen = step.arm_in(draft);
  for (Arm& arm : draft) {
    if (arm == chosen) change(arm);
  }
}

void stretch_gaps(Draft& draft, double factor) {
  const double best = best_mean(draft);
  change_entries(draft,
                 [&](Entry& entry) { entry.reward = best + factor * (entry.reward - best); });
}

/// Drops or copies actions other than the best, from the chosen one on.
void set_actions(Draft& draft, const Step& step, std::size_t wanted) {
  wanted = std::clamp<std::size_t>(
      wanted, 2, std::min(most_climbed_actions, most_climbed_pairs / draft.front().size()));
  const auto best = std::ranges::max_element(draft, {}, mean_of);
  const bool best_is_first = best == draft.begin();
  const Arm best_arm = std::move(*best);
  draft.erase(best);
  const std::size_t others = draft.size();
  const std::size_t first = Step::at(step.action_place, others);
  for (std::size_t i = first; draft.size() + 1 < wanted; ++i) draft.push_back(draft[i % others]);
  while (draft.size() + 1 > wanted)
    draft.erase(draft.begin() + static_cast<std::ptrdiff_t>(first % draft.size()));
  // Ties go by number, so the best action's end of the list can matter.
  draft.insert(best_is_first ? draft.begin() : draft.end(), best_arm);
}

void scale_actions(Draft& draft, const Step& step) {
  const double scaled = static_cast<double>(draft.size()) * step.factor();
  set_actions(draft, step,
              static_cast<std::size_t>(step.size > 0 ? std::ceil(scaled) : std::floor(scaled)));
}

/// The hardest gaps grow as √K, so moving either alone would soon stall.
void scale_actions_and_gaps(Draft& draft, const Step& step) {
  const auto before = static_cast<double>(draft.size());
  scale_actions(draft, step);
  stretch_gaps(draft, std::sqrt(static_cast<double>(draft.size()) / before));
}

void scale_gaps(Draft& draft, const Step& step) { stretch_gaps(draft, step.factor()); }

void shift_rewards(Draft& draft, const Step& step) {
  change_entries(draft, [&step](Entry& entry) { entry.reward += step.size / 2; });
}

void shift_context(Draft& draft, const Step& step) {
  const double shift = step.size * widest_gap(draft);
  for (Arm& arm : draft) arm[step.context_in(draft)].reward += shift;
}

void shift_one_reward(Draft& draft, const Step& step) {
  const double shift = step.size * widest_gap(draft);
  const Context context = step.context_in(draft);
  change_equal_arms(draft, step, [&](Arm& arm) { arm[context].reward += shift; });
}

void shift_one_action(Draft& draft, const Step& step) {
  const double shift = step.size * widest_gap(draft);
  for (Entry& entry : draft[Step::at(step.action_place, draft.size())]) entry.reward += shift;
}

/// Passes a share of one context's chance to another.
void pour(Draft& draft, const Step& step, double Entry::* table) {
  const Context from = step.context_in(draft);
  const Context to = step.other_context_in(draft);
  change_equal_arms(draft, step, [&](Arm& arm) {
    const double amount = std::abs(step.size) * (arm[from].*table);
    arm[from].*table -= amount;
    arm[to].*table += amount;
  });
}

void move_guess(Draft& draft, const Step& step) { pour(draft, step, &Entry::guess); }

void move_marginal(Draft& draft, const Step& step) {
  pour(draft, step, &Entry::chance);
  pour(draft, step, &Entry::guess);
}

void split_contexts(Draft& draft, const Step& step) {
  const std::size_t contexts = draft.front().size();
  const auto added =
      static_cast<std::size_t>(std::ceil(std::abs(step.size) * static_cast<double>(contexts)));
  if (draft.size() * (contexts + added) > most_climbed_pairs) return;
  const Context first = step.context_in(draft);
  for (Arm& arm : draft) {
    for (Context z = first; z < first + added; ++z) {
      Entry& half = arm[z % contexts];
      half = {half.chance / 2, half.guess / 2, half.reward};
      arm.push_back(half);
    }
  }
}

void join_contexts(Draft& draft, const Step& step) {
  const Context from = step.context_in(draft);
  const Context to = step.other_context_in(draft);
  if (from == to) return;
  for (Arm& arm : draft) {
    arm[to].chance += arm[from].chance;
    arm[to].guess += arm[from].guess;
    arm.erase(arm.begin() + static_cast<std::ptrdiff_t>(from));
  }
}

}  // namespace

Move random_move(Count horizon, Random& random) {
  // Bounds are written in the sizes and the gaps, so those moves come up more often.
  constexpr std::array changes{scale_actions,
                               scale_actions,
                               scale_actions_and_gaps,
                               scale_actions_and_gaps,
                               scale_gaps,
                               scale_gaps,
                               scale_gaps,
                               shift_rewards,
                               shift_context,
                               shift_one_reward,
                               shift_one_action,
                               move_marginal,
                               move_guess,
                               split_contexts,
                               join_contexts};
  const auto change = random.pick(changes);
  const double size = std::pow(10, -random.uniform()) * (random.below(2) == 0 ? 1 : -1);
  const Step step{size, random.uniform(), random.uniform(), random.uniform()};
  const Integer grid =
      power(10, 3 + static_cast<unsigned long>(std::log10(static_cast<double>(horizon)) / 2));
  return [=](const Environment& environment) {
    Draft draft = draft_of(environment);
    change(draft, step);
    return environment_from(draft, grid);
  };
}

}  // namespace banditcheck

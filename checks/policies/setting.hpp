#pragma once

#include <banditcheck/checks/formula/precise.hpp>
#include <banditcheck/checks/policies/compiled_policy.hpp>
#include <banditcheck/checks/policies/regressions.hpp>
#include <banditcheck/checks/policies/reward_range.hpp>
#include <banditcheck/reference/environment.hpp>

namespace banditcheck {

/// All that the runs of one policy with one guess and horizon have in common.
struct Setting {
  Setting(PolicyFile file, std::shared_ptr<const Table> guessed, Count rounds,
          RewardRange range = {}, std::size_t given_features = 0);

  [[nodiscard]] std::size_t actions() const { return guess->size(); }
  [[nodiscard]] std::size_t contexts() const { return guess->front().size(); }

  /// Those of a run that has not begun. There are none unless the policy reads some.
  [[nodiscard]] Regressions fresh_regressions() const;

  PolicyFile policy;
  std::shared_ptr<const Table> guess;
  Count horizon;
  RewardRange rewards;
  // Each is 0 unless the policy reads such tallies.
  std::size_t features;
  Precise ridge;
  Count window = 0;
  /// By action and then context. Empty unless the policy reads the guess.
  std::vector<Enclosure> guess_enclosures;
  /// By node: the value of a constant, if it has one that met no open tie.
  std::vector<std::optional<Precise>> constants;
  /// By node. Unknown for a constant that has no such value.
  std::vector<Enclosure> constant_enclosures;
};

/// The values of one frozen or state name.
struct Slot {
  Slot(Shape slot_shape, std::size_t contexts, std::vector<Precise> precise_values);

  [[nodiscard]] std::size_t index(Action action, Context context) const {
    return action * action_step + context * context_step;
  }

  std::size_t action_step;
  std::size_t context_step;
  std::vector<Precise> values;
  std::vector<Enclosure> enclosures;
};

/// By slot; null until it is filled. Copies share their values, which never change.
using Slots = std::vector<std::shared_ptr<const Slot>>;

}  // namespace banditcheck

#include <banditcheck/checks/conformance/search/shrink.hpp>

#include <banditcheck/checks/conformance/search/player.hpp>

#include <algorithm>
#include <cmath>

namespace banditcheck {
namespace {

class Shrinker {
 public:
  Shrinker(Agent& agent, const Terms& terms, Episode failure)
      : agent_(agent), terms_(terms), domain_(terms.domain), best_(std::move(failure)) {}

  Episode shrink() {
    for (std::size_t before = best_.rounds.size() + 1; best_.rounds.size() < before;) {
      before = best_.rounds.size();
      shrink_setup();
      drop_rounds();
    }
    simplify_rewards();
    if (best_.setup.features > 0) simplify_features();
    return best_;
  }

 private:
  /// Keeps the changed episode if the agent still deviates in it.
  template <class Change>
  bool attempt(const Change& change) {
    if (rounds_left_ <= 0) return false;
    Episode changed = best_;
    change(changed);
    rounds_left_ -= std::ssize(changed.rounds) + 10;
    try {
      Episode played = replay_alone(agent_, terms_, changed);
      if (!played.deviation) return false;
      best_ = std::move(played);
      return true;
    } catch (const std::invalid_argument&) {
      return false;  // A policy file may have no value at the smaller size.
    }
  }

  static void drop_action(Episode& episode) {
    --episode.setup.actions;
    episode.setup.marginals.pop_back();
  }

  static void merge_last_contexts(Episode& episode) {
    const Context last = --episode.setup.contexts - 1;
    for (auto& row : episode.setup.marginals) {
      row[last] += row.back();
      row.pop_back();
    }
    for (Round& round : episode.rounds) round.context = std::min(round.context, last);
  }

  /// Keeps the first so many of each row, rounded to multiples of 1/`steps`.
  static void change_features(Episode& episode, std::size_t size, double steps) {
    for (Round& round : episode.rounds) {
      FeatureRows rows{size};
      for (std::size_t i = 0; i < round.features->values.size(); ++i) {
        if (i % round.features->size < size)
          rows.values.push_back(std::round(round.features->values[i] * steps) / steps + 0.0);
      }
      round.features = std::make_shared<const FeatureRows>(std::move(rows));
    }
    episode.setup.features = size;
  }

  void simplify_features() {
    for (const double steps : {1.0, 4.0, 64.0}) {
      if (attempt([steps](Episode& e) { change_features(e, e.setup.features, steps); })) return;
    }
  }

  void shrink_setup() {
    const auto least_actions =
        std::max(static_cast<std::size_t>(domain_.actions.low), terms_.policy->least_actions());
    const auto least_contexts = static_cast<std::size_t>(domain_.contexts.low);
    while (best_.setup.actions > least_actions && attempt(drop_action)) {
    }
    while (best_.setup.contexts > least_contexts && attempt(merge_last_contexts)) {
    }
    const auto drop_feature = [](Episode& e) { change_features(e, e.setup.features - 1, 0x1p30); };
    while (static_cast<Count>(best_.setup.features) > domain_.features.low &&
           attempt(drop_feature)) {
    }
    for (Count horizon = 10; horizon < best_.setup.horizon; horizon *= 10) {
      if (horizon >= domain_.horizon.low) attempt([&](Episode& e) { e.setup.horizon = horizon; });
    }
  }

  void drop_rounds() {
    for (auto chunk = std::ssize(best_.rounds) / 2; chunk > 0; chunk /= 2) {
      for (std::ptrdiff_t start = 0; start + chunk < std::ssize(best_.rounds);) {
        const auto drop = [&](Episode& e) {
          e.rounds.erase(e.rounds.begin() + start, e.rounds.begin() + start + chunk);
        };
        if (!attempt(drop)) start += chunk;
      }
    }
  }

  void simplify_rewards() {
    for (const double grid : {1.0, 4.0, 64.0, 4096.0}) {
      const auto round_off = [this, grid](Round& round) {
        const double plain = std::round(round.reward * grid) / grid + 0.0;
        const auto [low, high] = domain_.rewards;
        if (plain >= low && plain <= high && !domain_.binary_rewards) round.reward = plain;
      };
      if (attempt([&](Episode& e) { std::ranges::for_each(e.rounds, round_off); })) return;
    }
  }

  Agent& agent_;
  const Terms& terms_;
  const Domain& domain_;
  Episode best_;
  Count rounds_left_ = 40'000;
};

}  // namespace

Episode shrink(Agent& agent, const Terms& terms, Episode failure) {
  return Shrinker(agent, terms, std::move(failure)).shrink();
}

}  // namespace banditcheck

#include "support/generated/world.hpp"

#include <algorithm>
#include <utility>

namespace banditcheck::generated {

World::World(std::uint64_t seed, std::size_t actions, std::size_t rounds, const Circuit& circuit,
             const Deployment& deployment)
    : dice_(seed), delay_(deployment.delay) {
  setup_.actions = actions;
  setup_.contexts = dice_.pick<std::size_t>({1, 2, 2, 3, 3, 4, 6, 12});
  const auto stretch = dice_.pick<std::size_t>({1, 1, 1, 2, 10, 1000});
  setup_.horizon =
      static_cast<Count>(std::min<std::size_t>(rounds * stretch + dice_.below(rounds), 10'000'000));
  setup_.seed = static_cast<std::uint32_t>(dice_.bits());
  binary_share_ = dice_.pick<std::size_t>({0, 0, 50, 100});

  const bool guess_is_right = dice_.percent(50);
  const double action_effect = dice_.pick({0.0, 0.3, 1.0});
  std::vector<double> context_means(setup_.contexts);
  for (double& mean : context_means) mean = dice_.uniform();
  for (Action a = 0; a < actions; ++a) {
    marginals_.push_back(draw_marginal());
    setup_.marginals.push_back(guess_is_right ? marginals_.back() : draw_marginal());
    const double own_mean = dice_.uniform();
    for (double& mean : means_.emplace_back(context_means))
      mean += action_effect * (own_mean - mean);
  }
  setup_.rewards = deployment.rewards;
  if (circuit.ridge && !circuit.guess_as_features) setup_.features = 1 + dice_.below(6);
  rows_ = circuit.reads_shared_model() ? actions : 1;
}

std::vector<double> World::draw_marginal() {
  std::vector<double> marginal(setup_.contexts);
  constexpr int kParts = 64;
  for (int left = kParts; left > 0;) {
    const int parts = std::min(left, 1 + static_cast<int>(dice_.below(24)));
    marginal[dice_.below(marginal.size())] += static_cast<double>(parts) / kParts;
    left -= parts;
  }
  return marginal;
}

const FeatureRows& World::deal_features() {
  FeatureRows& rows = dealt_.emplace_back(FeatureRows{setup_.features});
  rows.values.resize(rows_ * rows.size);
  for (double& feature : rows.values) feature = 2 * dice_.uniform() - 1;
  return rows;
}

double World::draw_unit_reward(Action action, Context context) {
  const double mean = means_[action][context];
  const bool high = dice_.uniform() < mean;
  if (dice_.percent(binary_share_)) return high ? 1 : 0;
  // Uniform above or below the mean, which leaves the mean as it is.
  const double spread = dice_.uniform();
  return high ? mean + (1 - mean) * spread : mean * spread;
}

std::vector<Lesson> World::play(Action action) {
  const auto round = static_cast<Count>(dealt_.size());
  const Context context = dice_.follow(marginals_[action]);
  const auto [low, high] = setup_.rewards;
  const double reward = low + (high - low) * draw_unit_reward(action, context);
  Count due = round;
  if (delay_) {
    const auto choices = static_cast<std::size_t>(delay_->high - delay_->low + 1);
    due += delay_->low + static_cast<Count>(dice_.below(choices));
  }
  const bool is_lost = delay_ && dice_.percent(3);
  if (!is_lost)
    on_their_way_[due].push_back({round, action, context, reward, dealt_.back().of(action)});
  std::vector<Lesson> come = std::move(on_their_way_[round]);
  on_their_way_.erase(round);
  return come;
}

}  // namespace banditcheck::generated

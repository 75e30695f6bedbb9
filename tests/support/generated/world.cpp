#include "support/generated/world.hpp"

#include <algorithm>

namespace banditcheck::generated {

World::World(std::uint64_t seed, std::size_t actions, std::size_t rounds) : dice_(seed) {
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

World::Outcome World::play(Action action) {
  const Context context = dice_.follow(marginals_[action]);
  const double mean = means_[action][context];
  const bool high = dice_.uniform() < mean;
  if (dice_.percent(binary_share_)) return {context, high ? 1.0 : 0.0};
  // Uniform above or below the mean, which leaves the mean as it is.
  const double spread = dice_.uniform();
  return {context, high ? mean + (1 - mean) * spread : mean * spread};
}

}  // namespace banditcheck::generated

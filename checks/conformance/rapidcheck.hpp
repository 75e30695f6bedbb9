#pragma once

// The caller links RapidCheck.

#include <banditcheck/checks/conformance/check.hpp>

#include <rapidcheck.h>

#include <algorithm>

namespace banditcheck {

/// The body of a RapidCheck property: on a generated setup and outcomes, every move is legal. It
/// does not steer, so it seldom reaches HAC-UCB's rarer branches; `conforms` does.
///
/// Of a randomised policy, runs this short show little but a move of chance zero or a wrong stated
/// chance. Each case may raise a false alarm with the chance `alpha`.
template <BanditPolicy Candidate>
void plays_only_legal_moves(const std::string& policy, const ConformOptions& options = {}) {
  const auto within = [](Range range, Count spread) {
    const Count high = std::min(range.high, range.low + spread);
    return *rc::gen::resize(rc::kNominalSize, rc::gen::inRange(range.low, high + 1));
  };
  const Domain& domain = options.domain;
  // Each run must outlast the warm start, or nothing in it would be judged.
  const Count shortest =
      std::min(std::max(domain.horizon.low, options.warm_start + 1), domain.horizon.high);
  RunSetup setup{static_cast<std::size_t>(within(domain.actions, 4)),
                 static_cast<std::size_t>(within(domain.contexts, 3)),
                 within({shortest, domain.horizon.high}, 999)};
  setup.marginals.resize(setup.actions);
  for (auto& row : setup.marginals) {
    // Splitting what is left keeps each weight positive, and their sum exactly 1.
    double left = 1;
    for (Context z = 1; z < setup.contexts; ++z) {
      row.push_back(z <= 12 ? left * static_cast<double>(within({1, 3}, 2)) / 4 : left / 2);
      left -= row.back();
    }
    row.push_back(left);
  }
  setup.rewards = domain.rewards;
  if constexpr (ChoosesByFeatures<Candidate>)
    setup.features = static_cast<std::size_t>(within(domain.features, 3));
  const unsigned steps = domain.binary_rewards ? 1 : 8;
  using Draws = std::vector<std::pair<unsigned, unsigned>>;
  const auto warm_rounds =
      static_cast<std::size_t>(std::clamp<Count>(options.warm_start, 0, setup.horizon));
  Draws draws = *rc::gen::container<Draws>(warm_rounds, rc::gen::arbitrary<Draws::value_type>());
  for (const auto& draw : *rc::gen::arbitrary<Draws>()) draws.push_back(draw);
  std::vector<Outcome> outcomes;
  for (const auto& [context, reward] : draws) {
    const double share = static_cast<double>(reward % (steps + 1)) / steps;
    const auto [low, high] = domain.rewards;
    Outcome& outcome = outcomes.emplace_back(
        Outcome{context % setup.contexts, std::clamp((1 - share) * low + share * high, low, high)});
    if (options.delay) outcome.delay = within(*options.delay, 999);
    outcome.features.assign(setup.actions, std::vector<double>(setup.features));
    for (auto& row : outcome.features) {
      for (double& feature : row) feature = static_cast<double>(within({-4, 4}, 8)) / 4;
    }
  }
  // With one seed for all cases, a randomised candidate would make the same draws in each.
  ConformOptions seeded = options;
  seeded.seed += *rc::gen::noShrink(rc::gen::arbitrary<std::uint32_t>());
  const CheckResult result = check_moves(factory_of<Candidate>(), policy, setup, outcomes, seeded);
  if (!result.passed) RC_FAIL(result.report);
}

}  // namespace banditcheck

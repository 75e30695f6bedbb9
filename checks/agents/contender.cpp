#include <banditcheck/checks/agents/baselines.hpp>
#include <banditcheck/checks/agents/contender.hpp>
#include <banditcheck/checks/policies/catalogue.hpp>
#include <banditcheck/checks/policies/leap_obstacles.hpp>
#include <banditcheck/checks/policies/no_value.hpp>
#include <banditcheck/checks/text/errors.hpp>
#include <banditcheck/checks/text/named_options.hpp>

namespace banditcheck {

Contender parse_contender(std::string_view text) {
  for (const Contender& baseline : randomised_baselines()) {
    if (baseline.name != NamedOptions::name_in(text)) continue;
    at_place("policy " + quote(text), [&] { NamedOptions(text).finish(); });
    return baseline;
  }
  const PolicyFile policy = read_policy(std::string(text));
  require_no_given_features(*policy);
  if (const auto& twin = policy->twin) return {policy->name, *twin};
  return {policy->name, policy};
}

Contender Contender::learning(const Lateness& late) const {
  if (!late.is_late()) return *this;
  if (needs_unit_rewards) refuse("{} is defined only for outcomes that come at once", name);
  Contender played = *this;
  played.lateness = late;
  if (const auto* twin = std::get_if<PolicySpec>(&player))
    played.player = with_lateness(file_of(*twin), late);
  if (const auto* file = std::get_if<PolicyFile>(&player))
    played.player = with_lateness(*file, late);
  return played;
}

Contender Contender::on(const Environment& environment) const {
  Contender played = *this;
  played.rewards = RewardRange::of(environment);
  if (played.rewards.is_unit()) return played;
  if (needs_unit_rewards)
    refuse("{} is defined only for rewards in [0, 1], and not for Gaussian ones", name);
  if (const auto* twin = std::get_if<PolicySpec>(&player)) played.player = file_of(*twin);
  return played;
}

bool Contender::can_leap() const {
  if (!rewards.is_unit()) return false;
  if (const auto* twin = std::get_if<PolicySpec>(&player)) return twin->family != Family::c_ucb_2;
  const auto* file = std::get_if<PolicyFile>(&player);
  return file != nullptr && !why_no_leaps(**file, (*file)->phases.size() - 1);
}

std::optional<std::string> Contender::digest() const {
  const auto* file = std::get_if<PolicyFile>(&player);
  return file == nullptr ? std::nullopt : std::optional((*file)->digest);
}

}  // namespace banditcheck

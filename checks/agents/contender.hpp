#pragma once

#include <banditcheck/checks/policies/compiled_policy.hpp>
#include <banditcheck/checks/policies/reward_range.hpp>
#include <banditcheck/checks/simulation/agent.hpp>
#include <banditcheck/reference/policy_spec.hpp>

#include <string>
#include <variant>

namespace banditcheck {

/// A policy to measure: the tuned twin of a file, a file, or any agent.
struct Contender {  // NOLINT(bugprone-exception-escape): std::variant's move does not throw.
  std::string name;
  std::variant<PolicySpec, PolicyFile, AgentFactory> player;
  /// Whether it is the user's code, and speaks the line protocol.
  bool is_program = false;
  /// Whether its agents all live in the user's own process, so that only one may play at a time.
  bool plays_alone = false;
  /// Makes an agent in a process that has played none of our runs. Without it, runs are taken to be
  /// independent.
  AgentFactory in_fresh_process = {};
  /// Whether it is defined only for rewards in [0, 1], which come at once.
  bool needs_unit_rewards = false;
  /// Of the environment that `on` was given.
  RewardRange rewards = {};
  Lateness lateness = {};

  /// As it is when it learns so late. Throws `std::invalid_argument` if it is not defined then.
  [[nodiscard]] Contender learning(const Lateness& late) const;

  /// As it is played there. The tuned twins rest on rewards in [0, 1], so with any others their
  /// files play. Throws `std::invalid_argument` if it is not defined there.
  [[nodiscard]] Contender on(const Environment& environment) const;
  /// Whether one step of the simulator can play many of its rounds.
  [[nodiscard]] bool can_leap() const;
  /// Of a policy file's definition.
  [[nodiscard]] std::optional<std::string> digest() const;
};

/// Reads `NAME[:option=value,…]` for any shipped policy, or `FILE.json[:…]`. Throws
/// `std::invalid_argument`.
Contender parse_contender(std::string_view text);

}  // namespace banditcheck

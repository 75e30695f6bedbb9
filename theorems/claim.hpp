#pragma once

#include <banditcheck/theorems/graph_statement.hpp>
#include <banditcheck/theorems/statement.hpp>
#include <banditcheck/theorems/term.hpp>

#include <string>
#include <variant>
#include <vector>

namespace banditcheck {

/// A policy, an environment and a horizon, named as on the command line.
struct Case {
  std::string policy;
  std::string environment;
  Count horizon;
};

constexpr Count ten_to_the(int exponent) {
  return exponent == 0 ? 1 : 10 * ten_to_the(exponent - 1);
}

/// A bound on one policy's regret, judged by sampling.
struct RegretTrial {
  RegretStatement statement;
  Case on;
};

/// An inequality of Theorem 6.2 on `needle` with and without its decoy, judged by sampling.
struct TradeOffTrial {
  enum class Inequality : bool { regret_sum, divergence };

  Inequality inequality;
  /// The environment is the one with the decoy.
  Case on;
  /// Instead of the case's policy, play each environment's best action, as no policy can.
  bool peeks = false;
};

/// That every policy's two regrets on a needle pair sum to at least `least_sum`, decided exactly.
struct FrontierTrial {
  std::size_t actions;
  Rational gap;
  Count horizon;
  Rational least_sum;
};

/// A step of the proof, decided by the solver.
struct LemmaTrial {
  std::string statement;
  std::vector<Obligation> obligations;
};

/// That estimates seldom stray from the truth, decided exactly. The case's policy must be one
/// that keeps the tallies in question.
struct ConcentrationTrial {
  enum class Event : std::uint8_t { actions, contexts, frequencies };

  Event event;
  Case on;
  /// Multiplies the widths.
  Rational width;
};

/// Something that `checks/` can decide.
using Trial = std::variant<RegretTrial, TradeOffTrial, FrontierTrial, LemmaTrial,
                           ConcentrationTrial, GraphTrial>;

struct Claim {  // NOLINT(bugprone-exception-escape): std::variant's move does not throw.
  std::string id;
  /// The number in the paper, such as "4.7a".
  std::string theorem;
  /// Where the statement comes from; docs/theorems.md explains the marks.
  std::string source;
  Trial trial;
  /// A false trial of the same kind, which the same check must refute.
  Trial control;
};

using Claims = std::vector<Claim>;

/// A regret claim whose control is the same statement about another case.
inline Claim regret_claim(std::string id, std::string theorem, std::string source,
                          const RegretStatement& statement, Case on, Case control) {
  return {std::move(id), std::move(theorem), std::move(source),
          RegretTrial{statement, std::move(on)}, RegretTrial{statement, std::move(control)}};
}

}  // namespace banditcheck

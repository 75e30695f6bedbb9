#pragma once

#include <banditcheck/reference/environment.hpp>

#include <cstdint>
#include <functional>
#include <string>
#include <vector>

namespace banditcheck {

/// An environment and a horizon: what hypotheses are tested on.
struct Situation {
  const Environment& environment;
  /// The name of a built-in environment without its options; empty for any other.
  std::string family;
  Count horizon;
};

/// The letters that bounds are written in.
struct Sizes {
  explicit Sizes(const Situation& situation);

  double T;
  double K;
  double Z;
  double L;
  double epsilon;
  /// The least gap above 0, or 0 if there is none.
  double min_gap = 0;
  double max_gap = 0;
  /// HAC-UCB's slack.
  double s;
  /// By action.
  std::vector<double> gaps;
  std::vector<double> means;
};

struct Hypothesis {
  std::string text;
  std::function<bool(const Situation&)> holds;
};

enum class Side : std::uint8_t { at_most, at_least };

/// A bound on regret, and the hypotheses under which it is claimed.
struct RegretStatement {
  std::string text;
  Side side;
  std::function<double(const Sizes&)> bound;
  std::vector<Hypothesis> hypotheses = {};
  /// If given, the bound is not on the mean. Each run keeps to it with at least this chance.
  std::optional<Rational> quantile = {};
};

// Hypotheses that several theorems share. All are decided exactly.
Hypothesis benign();
Hypothesis long_horizon();
Hypothesis exact_guess();
Hypothesis guess_within_slack();
Hypothesis slack_at_most(const Rational& limit);
Hypothesis witness(const std::string& family);

}  // namespace banditcheck

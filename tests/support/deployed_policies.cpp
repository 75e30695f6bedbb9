#include "deployed_policies.hpp"

#include <algorithm>
#include <cmath>
#include <deque>
#include <map>
#include <numeric>
#include <random>

namespace banditcheck {
namespace {

using Vector = PlainRidge::Vector;
using Matrix = std::vector<Vector>;
using Bug = DeployedCode::Bug;

double dot(const Vector& a, const Vector& b) {
  return std::inner_product(a.begin(), a.end(), b.begin(), 0.0);
}

Vector times(const Matrix& matrix, const Vector& vector) {
  Vector product;
  for (const Vector& row : matrix) product.push_back(dot(row, vector));
  return product;
}

Matrix diagonal(std::size_t size, double value) {
  Matrix matrix(size, Vector(size));
  for (std::size_t i = 0; i < size; ++i) matrix[i][i] = value;
  return matrix;
}

Matrix inverted(Matrix matrix) {
  Matrix inverse = diagonal(matrix.size(), 1);
  for (std::size_t pivot = 0; pivot < matrix.size(); ++pivot) {
    for (std::size_t i = 0; i < matrix.size(); ++i) {
      const double factor = i == pivot ? 0 : matrix[i][pivot] / matrix[pivot][pivot];
      for (std::size_t j = 0; j < matrix.size(); ++j) {
        matrix[i][j] -= factor * matrix[pivot][j];
        inverse[i][j] -= factor * inverse[pivot][j];
      }
    }
  }
  for (std::size_t i = 0; i < matrix.size(); ++i) {
    for (double& entry : inverse[i]) entry /= matrix[i][i];
  }
  return inverse;
}

/// What all of the policies share: batches, tallies, and the search for the best.
class DeployedAgent : public Agent {
 public:
  explicit DeployedAgent(DeployedCode written) : code(std::move(written)) {}

  void start(const RunSetup& given) final {
    setup = given;
    engine.seed(given.seed);
    counts = totals = pending = Vector(given.actions);
    learned = 0;
    moves_ = 0;
    held_.clear();
    chances_.clear();
    rows = given.marginals;
    begin();
  }
  void show(const FeatureRows& features) final {
    for (Action a = 0; a < rows.size(); ++a)
      rows[a].assign(features.of(a).begin(), features.of(a).end());
  }
  Action choose() final {
    ++moves_;
    const Vector law = chances();
    if (law.empty()) {
      latest_ = best_of(indices());
    } else {
      latest_ = std::discrete_distribution<Action>(law.begin(), law.end())(engine);
      chances_[moves_] = law;
    }
    ++pending[latest_];
    return latest_;
  }
  StatedChances stated_chances() final {
    return code.is_other_style && chances_.contains(moves_) ? StatedChances{{}, chances_[moves_]}
                                                            : StatedChances();
  }
  void observe(Action /*action*/, Context /*context*/, double /*reward*/) final {
    throw std::logic_error("every outcome comes as a lesson");
  }
  void learn(const Lesson& lesson) final {
    const Vector row(lesson.features.begin(), lesson.features.end());
    held_.push_back(
        {lesson.round, lesson.action, lesson.reward, row.empty() ? rows[lesson.action] : row});
    if (std::ssize(held_) < code.batch) return;
    for (Held& outcome : held_) take(outcome);
    held_.clear();
  }

 protected:
  struct Held {
    Count round;
    Action action;
    double reward;
    Vector row;
    Vector chances = {};
  };

  virtual void begin() {}
  virtual void update(const Held& /*outcome*/) {}
  virtual Vector indices() { return {}; }
  /// Empty if it maximises.
  virtual Vector chances() { return {}; }

  template <class Value>
  [[nodiscard]] Vector for_each_action(const Value& value) const {
    Vector values;
    for (Action a = 0; a < setup.actions; ++a) values.push_back(value(a));
    return values;
  }
  [[nodiscard]] double round() const { return static_cast<double>(moves_); }

  DeployedCode code;
  RunSetup setup;
  std::mt19937_64 engine;
  Vector counts;
  Vector totals;
  Vector pending;
  double learned = 0;
  Matrix rows;

 private:
  [[nodiscard]] Action best_of(const Vector& values) const {
    const std::size_t looked_at = code.bug == Bug::loop_over_features
                                      ? std::min(setup.features, values.size())
                                      : values.size();
    Action best = 0;
    double top = code.bug == Bug::best_starts_from_zero ? 0 : -HUGE_VAL;
    if (code.bug == Bug::best_starts_from_minus_two) top = -2;
    for (Action a = 0; a < looked_at; ++a) {
      if (values[a] > top || (code.is_other_style && values[a] == top)) top = values[best = a];
    }
    return best;
  }

  void take(Held& outcome) {
    --pending[outcome.action];
    if (auto kept = chances_.extract(outcome.round))
      outcome.chances = code.bug == Bug::chance_at_learning ? chances() : kept.mapped();
    if (code.bug == Bug::credited_to_latest) outcome.action = latest_;
    if (code.bug == Bug::clipped) outcome.reward = std::clamp(outcome.reward, 0.0, 1.0);
    ++learned;
    counts[outcome.action] += code.bug != Bug::only_rewarded_counted || outcome.reward > 0 ? 1 : 0;
    totals[outcome.action] += outcome.reward;
    update(outcome);
  }

  Count moves_ = 0;
  Action latest_ = 0;
  std::vector<Held> held_;
  std::map<Count, Vector> chances_;
};

class LinearAgent final : public DeployedAgent {
 public:
  using DeployedAgent::DeployedAgent;

 private:
  [[nodiscard]] std::size_t model_of(Action a) const {
    return code.policy.starts_with("shared") ? 0 : a;
  }
  void begin() override {
    models_.assign(setup.actions, {setup.features > 0 ? setup.features : setup.contexts, code});
  }
  void update(const Held& outcome) override {
    models_[model_of(outcome.action)].add(outcome.row, outcome.reward);
  }

  Vector indices() override {
    std::normal_distribution<double> normal;
    const auto draw = [&](Action a) {
      Vector normals(rows[a].size());
      for (double& one : normals) one = normal(engine);
      return models_[model_of(a)].noise(normals);
    };
    const bool shares_a_draw = code.policy == "shared-lin-ts" && code.bug != Bug::independent_draws;
    const Vector shared = shares_a_draw ? draw(0) : Vector();
    return for_each_action([&](Action a) {
      const PlainRidge& model = models_[model_of(a)];
      const double variance = model.variance(rows[a]);
      double bonus = code.bug == Bug::no_root ? variance : std::sqrt(std::max(0.0, variance));
      if (code.policy.ends_with("ts")) bonus = dot(shares_a_draw ? shared : draw(a), rows[a]);
      return model.mean(rows[a]) + (code.bug == Bug::no_alpha ? 1 : code.alpha) * bonus;
    });
  }

  Vector chances() override {
    if (code.policy != "square-cb") return {};
    const Vector scores = for_each_action([&](Action a) { return models_[a].mean(rows[a]); });
    const auto leader = static_cast<Action>(std::ranges::max_element(scores) - scores.begin());
    Vector law = for_each_action([&](Action a) {
      return a == leader ? 0
                         : 1 / (static_cast<double>(setup.actions) +
                                10 * std::sqrt(round()) * (scores[leader] - scores[a]));
    });
    law[leader] = 1 - std::reduce(law.begin(), law.end());
    return law;
  }

  std::vector<PlainRidge> models_;
};

class LateUcbAgent final : public DeployedAgent {
 public:
  using DeployedAgent::DeployedAgent;

 private:
  Vector indices() override {
    return for_each_action([&](Action a) {
      const double plays = counts[a] + (code.bug == Bug::pending_as_failures ? pending[a] : 0);
      return counts[a] == 0 ? HUGE_VAL
                            : totals[a] / plays + std::sqrt(2 * std::log(learned) / plays);
    });
  }
};

class TopTwoAgent final : public DeployedAgent {
 public:
  using DeployedAgent::DeployedAgent;

 private:
  Vector indices() override {
    Vector draws = for_each_action([&](Action a) {
      const double wins = std::gamma_distribution<double>(1 + totals[a])(engine);
      return wins / (wins + std::gamma_distribution<double>(1 + counts[a] - totals[a])(engine));
    });
    const std::size_t skipped = engine() % 2 + (code.bug == Bug::top_two_off_by_one ? 1 : 0);
    for (std::size_t i = 0; i < std::min(skipped, draws.size() - 1); ++i)
      *std::ranges::max_element(draws) = -1;
    return draws;
  }
};

class WindowAgent final : public DeployedAgent {
 public:
  using DeployedAgent::DeployedAgent;

 private:
  void begin() override {
    window_.clear();
    plays_ = paid_ = Vector(setup.actions);
  }
  void count(const std::pair<Action, double>& outcome, double sign) {
    plays_[outcome.first] += sign;
    paid_[outcome.first] += sign * outcome.second;
  }
  void update(const Held& outcome) override {
    count(window_.emplace_back(outcome.action, outcome.reward), 1);
    if (window_.size() <= code.window + (code.bug == Bug::window_off_by_one ? 1 : 0)) return;
    count(window_.front(), -1);
    window_.pop_front();
    if (code.is_other_style) return;
    plays_ = paid_ = Vector(setup.actions);
    for (const auto& kept : window_) count(kept, 1);
  }
  Vector indices() override {
    const double level = std::log(std::min(learned, static_cast<double>(code.window)));
    return for_each_action([&](Action a) {
      return plays_[a] == 0 ? HUGE_VAL : paid_[a] / plays_[a] + std::sqrt(level / plays_[a]);
    });
  }

  std::deque<std::pair<Action, double>> window_;
  Vector plays_;
  Vector paid_;
};

class DiscountAgent final : public DeployedAgent {
 public:
  using DeployedAgent::DeployedAgent;

 private:
  void begin() override { weights_ = paid_ = Vector(setup.actions); }
  void update(const Held& outcome) override {
    for (Action a = 0; a < setup.actions; ++a) {
      if (code.bug == Bug::only_played_discounted && a != outcome.action) continue;
      for (double* kept : {&weights_[a], &paid_[a]})
        *kept = code.is_other_style ? *kept - *kept / 100 : 0.99 * *kept;
    }
    weights_[outcome.action] += 1;
    paid_[outcome.action] += outcome.reward;
  }
  Vector indices() override {
    const double level = std::log(std::reduce(weights_.begin(), weights_.end()));
    return for_each_action([&](Action a) {
      return weights_[a] < 1 ? HUGE_VAL
                             : paid_[a] / weights_[a] + std::sqrt(level / (2 * weights_[a]));
    });
  }

  Vector weights_;
  Vector paid_;
};

class EliminationAgent final : public DeployedAgent {
 public:
  using DeployedAgent::DeployedAgent;

 private:
  void begin() override { is_alive_.assign(setup.actions, true); }
  void update(const Held& /*outcome*/) override {
    const auto end = [&](Action a, double side) {
      const double plays = std::max(1.0, counts[a]);
      return totals[a] / plays +
             side * std::sqrt(2 * std::log(static_cast<double>(setup.horizon)) / plays);
    };
    const double floor = std::ranges::max(
        for_each_action([&](Action a) { return is_alive_[a] ? end(a, -1) : -HUGE_VAL; }));
    for (Action a = 0; a < setup.actions; ++a) is_alive_[a] = is_alive_[a] && end(a, 1) >= floor;
  }
  Vector indices() override {
    return for_each_action([&](Action a) { return is_alive_[a] ? -counts[a] : -HUGE_VAL; });
  }

  std::vector<bool> is_alive_;
};

/// `exp3` and `gradient`.
class PreferenceAgent final : public DeployedAgent {
 public:
  using DeployedAgent::DeployedAgent;

 private:
  void begin() override {
    preferences_ = Vector(setup.actions);
    baseline_ = 0;
  }
  void update(const Held& outcome) override {
    if (code.policy == "exp3") {
      preferences_[outcome.action] += 0.1 * outcome.reward / outcome.chances[outcome.action] /
                                      static_cast<double>(setup.actions);
      return;
    }
    for (Action a = 0; a < setup.actions; ++a)
      preferences_[a] +=
          0.1 * (outcome.reward - baseline_) * ((a == outcome.action ? 1 : 0) - outcome.chances[a]);
    baseline_ += (outcome.reward - baseline_) / static_cast<double>(outcome.round);
  }
  Vector chances() override {
    const double top = std::ranges::max(preferences_);
    const Vector weights =
        for_each_action([&](Action a) { return std::exp(preferences_[a] - top); });
    const double sum = std::reduce(weights.begin(), weights.end());
    const double explore = code.policy == "exp3" ? 0.1 : 0;
    return for_each_action([&](Action a) {
      return (1 - explore) * weights[a] / sum + explore / static_cast<double>(setup.actions);
    });
  }

  Vector preferences_;
  double baseline_ = 0;
};

}  // namespace

PlainRidge::PlainRidge(std::size_t size, const DeployedCode& code)
    : keeps_inverse_(code.is_other_style),
      bug_(code.bug),
      matrix_(diagonal(size, code.lambda)),
      inverse_(
          diagonal(size, bug_ == Bug::inverse_starts_as_ridge ? code.lambda : 1 / code.lambda)),
      moment_(size),
      theta_(size) {}

void PlainRidge::add(const Vector& features, double reward) {
  const Vector solved = times(inverse_, features);
  const double denominator = bug_ == Bug::no_denominator ? 1 : 1 + dot(solved, features);
  for (std::size_t i = 0; i < features.size(); ++i) {
    for (std::size_t j = 0; j < features.size(); ++j) {
      matrix_[i][j] += features[i] * features[j];
      inverse_[i][j] -= solved[i] * solved[j] / denominator;
    }
  }
  if (!keeps_inverse_) inverse_ = inverted(matrix_);
  const Vector stale = moment_;
  for (std::size_t i = 0; i < features.size(); ++i) moment_[i] += reward * features[i];
  theta_ = times(inverse_, bug_ == Bug::stale_theta ? stale : moment_);
}

double PlainRidge::mean(const Vector& features) const {
  return std::min(dot(theta_, features), bug_ == Bug::prediction_capped ? 2 : HUGE_VAL);
}

double PlainRidge::variance(const Vector& features) const {
  return dot(times(inverse_, features), features);
}

Vector PlainRidge::noise(const Vector& normals) const {
  Matrix root = diagonal(normals.size(), 0);
  for (std::size_t i = 0; i < root.size(); ++i) {
    for (std::size_t j = 0; j <= i; ++j) {
      const double rest = inverse_[i][j] - dot(root[i], root[j]);
      root[i][j] = i == j ? std::sqrt(rest) : rest / root[j][j];
    }
  }
  return times(root, normals);
}

AgentFactory deployed(const DeployedCode& code) {
  return [code]() -> std::unique_ptr<Agent> {
    if (code.policy == "ucb1") return std::make_unique<LateUcbAgent>(code);
    if (code.policy == "top-two-thompson") return std::make_unique<TopTwoAgent>(code);
    if (code.policy == "sliding-window-ucb") return std::make_unique<WindowAgent>(code);
    if (code.policy == "discounted-ucb") return std::make_unique<DiscountAgent>(code);
    if (code.policy == "successive-elimination") return std::make_unique<EliminationAgent>(code);
    if (code.policy == "exp3" || code.policy == "gradient")
      return std::make_unique<PreferenceAgent>(code);
    return std::make_unique<LinearAgent>(code);
  };
}

}  // namespace banditcheck

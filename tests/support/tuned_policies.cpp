#include "tuned_policies.hpp"

#include "flawed_policy.hpp"
#include "standard_policies.hpp"

#include <banditcheck/checks/policies/policy_names.hpp>

#include <algorithm>
#include <cmath>
#include <deque>
#include <functional>
#include <numeric>
#include <random>
#include <sstream>
#include <utility>

namespace banditcheck {
namespace {

using Scores = std::vector<double>;

double dot_of(const Scores& one, const Scores& other) {
  return std::inner_product(one.begin(), one.end(), other.begin(), 0.0);
}

/// A ridge regression that keeps its inverse up by rank-one updates.
class PlainRidge {
 public:
  PlainRidge(std::size_t size, double lambda) : inverse_(size, Scores(size)), sums_(size) {
    for (std::size_t i = 0; i < size; ++i) inverse_[i][i] = 1 / lambda;
  }

  void add(const Scores& x, double reward) {
    const Scores pull = times(x);
    const double below = 1 + dot_of(x, pull);
    for (std::size_t i = 0; i < x.size(); ++i) {
      sums_[i] += reward * x[i];
      for (std::size_t j = 0; j < x.size(); ++j) inverse_[i][j] -= pull[i] * pull[j] / below;
    }
  }
  [[nodiscard]] double mean(const Scores& x) const { return dot_of(times(sums_), x); }
  [[nodiscard]] double width(const Scores& x) const { return std::sqrt(dot_of(times(x), x)); }

  /// Gives independent normals the inverse for their covariance, by Cholesky's factor.
  [[nodiscard]] Scores shaped(const Scores& normals) const {
    std::vector<Scores> factor(normals.size(), Scores(normals.size()));
    Scores noise;
    for (std::size_t i = 0; i < normals.size(); ++i) {
      for (std::size_t j = 0; j <= i; ++j) {
        const double rest = inverse_[i][j] - dot_of(factor[i], factor[j]);
        factor[i][j] = i == j ? std::sqrt(rest) : rest / factor[j][j];
      }
      noise.push_back(dot_of(factor[i], normals));
    }
    return noise;
  }

 private:
  [[nodiscard]] Scores times(const Scores& x) const {
    Scores product;
    for (const Scores& row : inverse_) product.push_back(dot_of(row, x));
    return product;
  }

  std::vector<Scores> inverse_;
  Scores sums_;
};

double bernoulli_divergence(double p, double q) {
  const auto part = [](double x, double y) { return x > 0 ? x * std::log(x / y) : 0; };
  return part(p, q) + part(1 - p, 1 - q);
}

class TunedAgent final : public Agent {
 public:
  explicit TunedAgent(TunedPolicy policy) : policy_(std::move(policy)) {}

  void start(const RunSetup& setup) override {
    setup_ = setup;
    engine_.seed(setup.seed);
    arms_.assign(setup.actions, {});
    pools_.assign(setup.contexts, {});
    ridges_.assign(setup.actions + 1, PlainRidge(setup.features, number("lambda", 1)));
    recent_.clear();
    waiting_.clear();
    moves_ = learned_ = baseline_ = 0;
  }

  void show(const FeatureRows& features) override {
    rows_.clear();
    for (Action a = 0; a < arms_.size(); ++a)
      rows_.emplace_back(features.of(a).begin(), features.of(a).end());
  }

  Action choose() override {
    ++moves_;
    chances_.assign(arms_.size(), 1);
    const Scores plays = each([this](Action a) { return -arms_[a].plays; });
    if (-std::ranges::max(plays) < number("warm", 0)) return best_of(plays);
    if (is("epsilon-greedy") && uniform() < number("epsilon", 0.1)) return engine_() % arms_.size();
    if (is("top-two-thompson")) return one_of_top_two();
    if (is("guarded-c-ucb")) return best_of(guarded_indices());
    if (is("c-ts") || is("shared-lin-ts")) return best_of(under_one_draw());
    if (!find_chances()) return best_of(each([this](Action a) { return index(a); }));
    return std::discrete_distribution<Action>(chances_.begin(), chances_.end())(engine_);
  }

  void observe(Action action, Context context, double reward) override {
    waiting_.push_back(
        {action, context, reward, rows_.empty() ? Scores() : rows_[action], chances_});
    if (waiting_.size() < policy_.batch) return;
    for (const Seen& seen : waiting_) take_in(seen);
    waiting_.clear();
  }

 private:
  struct Books {
    double plays = 0;
    double sum = 0;
    double squares = 0;
    /// Discounted, or within the window.
    double weight = 0;
    double paid = 0;
    /// A gain, or a preference.
    double score = 0;
    bool is_out = false;

    [[nodiscard]] double mean() const { return sum / std::max(1.0, plays); }
  };
  struct Seen {
    Action action;
    Context context;
    double reward;
    Scores row;
    Scores chances;
  };

  [[nodiscard]] bool is(std::string_view name) const { return policy_.name == name; }
  [[nodiscard]] double number(const std::string& name, double usual) const {
    const auto found = policy_.numbers.find(name);
    return found == policy_.numbers.end() ? usual : found->second;
  }
  [[nodiscard]] Scores each(const std::function<double(Action)>& value) const {
    Scores values;
    for (Action a = 0; a < arms_.size(); ++a) values.push_back(value(a));
    return values;
  }
  static Action best_of(const Scores& scores) {
    return static_cast<Action>(std::ranges::max_element(scores) - scores.begin());
  }
  [[nodiscard]] double log_horizon() const { return std::log(static_cast<double>(setup_.horizon)); }
  [[nodiscard]] double width(const Books& books, double scale) const {
    return std::sqrt(scale * log_horizon() / std::max(1.0, books.plays));
  }

  double uniform() { return std::uniform_real_distribution<>()(engine_); }
  double normal() { return std::normal_distribution<>()(engine_); }
  double posterior_draw(const Books& books) {
    const double wins = std::gamma_distribution<>(number("a", 1) + books.sum)(engine_);
    return wins /
           (wins + std::gamma_distribution<>(number("b", 1) + books.plays - books.sum)(engine_));
  }

  Action one_of_top_two() {
    Scores draws = each([this](Action a) { return posterior_draw(arms_[a]); });
    if (uniform() >= number("share", 0.5)) draws[best_of(draws)] = -1;
    return best_of(draws);
  }

  Scores under_one_draw() {
    Scores draws;
    if (is("c-ts")) {
      for (const Books& pool : pools_) draws.push_back(posterior_draw(pool));
      return each([&](Action a) { return dot_of(draws, setup_.marginals[a]); });
    }
    while (draws.size() < setup_.features) draws.push_back(normal());
    const Scores noise = ridges_.back().shaped(draws);
    return each([&](Action a) {
      return ridges_.back().mean(rows_[a]) + number("v", 1) * dot_of(noise, rows_[a]);
    });
  }

  [[nodiscard]] Scores guarded_indices() const {
    Scores upper = each([this](Action a) { return arms_[a].mean() + width(arms_[a], 1); });
    const double floor =
        std::ranges::max(each([this](Action a) { return arms_[a].mean() - width(arms_[a], 1); }));
    const double tau = 0.8 * static_cast<double>(arms_.size()) * log_horizon() /
                       std::sqrt(static_cast<double>(setup_.horizon));
    if (std::min(1.0, std::ranges::max(upper)) - std::max(0.0, floor) > 2 * tau) return upper;
    Scores pooled;
    for (const Books& pool : pools_) pooled.push_back(pool.mean() + width(pool, 1));
    return each([&](Action a) {
      return upper[a] < floor ? -HUGE_VAL : dot_of(pooled, setup_.marginals[a]);
    });
  }

  /// Returns false for a policy that maximises.
  bool find_chances() {
    const auto actions = static_cast<double>(arms_.size());
    if (is("square-cb")) {
      const Scores means = each([this](Action a) { return ridges_[a].mean(rows_[a]); });
      const Action leader = best_of(means);
      chances_ = each([&](Action a) {
        return a == leader ? 0
                           : 1 / (actions + number("gamma", 10 * std::sqrt(moves_)) *
                                                (means[leader] - means[a]));
      });
      chances_[leader] = 1 - std::reduce(chances_.begin(), chances_.end());
      return true;
    }
    if (!is("softmax") && !is("exp3") && !is("gradient")) return is("uniform");
    const double gamma = is("exp3") ? number("gamma", 0.1) : 0;
    const Scores powers = each([&](Action a) {
      return is("softmax") ? arms_[a].mean() / number("temperature", 0.1)
                           : arms_[a].score * (is("exp3") ? gamma / actions : 1);
    });
    const double top = std::ranges::max(powers);
    const Scores weights = each([&](Action a) { return std::exp(powers[a] - top); });
    const double total = std::reduce(weights.begin(), weights.end());
    chances_ = each([&](Action a) { return (1 - gamma) * weights[a] / total + gamma / actions; });
    return true;
  }

  double index(Action a) {
    const Books& arm = arms_[a];
    if (is("thompson")) return posterior_draw(arm);
    if (is("gaussian-thompson"))
      return arm.sum / (arm.plays + 1) + normal() / std::sqrt(arm.plays + 1);
    if (is("epsilon-greedy")) return arm.plays > 0 ? arm.mean() : number("initial", 0);
    if (is("successive-elimination")) return arm.is_out ? -HUGE_VAL : -arm.plays;
    if (is("constant")) return a == 0 ? 1 : 0;
    if (is("explore-then-commit")) return arm.plays < number("plays", 10) ? HUGE_VAL : arm.score;
    if (is("discounted-ucb") || is("sliding-window-ucb")) return forgetful_index(arm);
    if (!policy_.takes_features()) return arm.plays == 0 ? HUGE_VAL : upper_bound(arm);
    const PlainRidge& ridge = is("shared-lin-ucb") ? ridges_.back() : ridges_[a];
    return ridge.mean(rows_[a]) +
           ridge.width(rows_[a]) * (is("lin-ts") ? number("v", 1) * normal() : number("alpha", 1));
  }

  [[nodiscard]] double forgetful_index(const Books& arm) const {
    if (arm.weight < 1) return HUGE_VAL;
    double all = 0;
    for (const Books& other : arms_) all += other.weight;
    return arm.paid / arm.weight +
           std::sqrt(number("scale", is("discounted-ucb") ? 0.5 : 1) * std::log(all) / arm.weight);
  }

  [[nodiscard]] double upper_bound(const Books& arm) const {
    const double level = std::log(learned_) / arm.plays;
    if (is("ucb1")) return arm.mean() + std::sqrt(number("scale", 2) * level);
    if (is("moss")) {
      const double share =
          static_cast<double>(setup_.horizon) / static_cast<double>(arms_.size()) / arm.plays;
      return arm.mean() +
             std::sqrt(number("scale", 1) * std::max(0.0, std::log(share)) / arm.plays);
    }
    if (is("ucb-v")) {
      const double variance = std::max(0.0, arm.squares / arm.plays - arm.mean() * arm.mean());
      return arm.mean() + std::sqrt(2 * variance * number("zeta", 1) * level) +
             3 * number("zeta", 1) * level;
    }
    double low = arm.mean();
    for (double step = (1 - low) / 2; step > 1e-12; step /= 2)
      low += bernoulli_divergence(arm.mean(), low + step) > level ? 0 : step;
    return low;
  }

  void take_in(const Seen& seen) {
    ++learned_;
    for (Books* books : {&arms_[seen.action], &pools_[seen.context]}) {
      books->plays += 1;
      books->sum += seen.reward;
      books->squares += seen.reward * seen.reward;
    }
    for (const Action which : {seen.action, arms_.size()})
      ridges_[which].add(seen.row, seen.reward);
    forget(seen);
    Books& arm = arms_[seen.action];
    if (is("exp3")) arm.score += seen.reward / seen.chances[seen.action];
    if (is("explore-then-commit") && arm.plays <= number("plays", 10)) arm.score = arm.mean();
    if (is("gradient")) climb(seen);
    if (is("successive-elimination")) eliminate();
  }

  void forget(const Seen& seen) {
    const double kept = is("discounted-ucb") ? number("gamma", 0.99) : 1;
    for (Books& arm : arms_) {
      arm.weight *= kept;
      arm.paid *= kept;
    }
    arms_[seen.action].weight += 1;
    arms_[seen.action].paid += seen.reward;
    if (!is("sliding-window-ucb")) return;
    recent_.emplace_back(seen.action, seen.reward);
    if (static_cast<double>(recent_.size()) <= number("window", 1000)) return;
    arms_[recent_.front().first].weight -= 1;
    arms_[recent_.front().first].paid -= recent_.front().second;
    recent_.pop_front();
  }

  void climb(const Seen& seen) {
    for (Action a = 0; a < arms_.size(); ++a)
      arms_[a].score += number("step", 0.1) * (seen.reward - baseline_) *
                        ((a == seen.action ? 1 : 0) - seen.chances[a]);
    baseline_ += (seen.reward - baseline_) / learned_;
  }

  void eliminate() {
    const double scale = number("scale", 2);
    const double floor = std::ranges::max(each([&](Action a) {
      return arms_[a].is_out ? -HUGE_VAL : arms_[a].mean() - width(arms_[a], scale);
    }));
    for (Books& arm : arms_) arm.is_out = arm.is_out || arm.mean() + width(arm, scale) < floor;
  }

  TunedPolicy policy_;
  RunSetup setup_;
  std::mt19937_64 engine_;
  std::vector<Books> arms_;
  std::vector<Books> pools_;
  /// Each action's own, and then the shared one.
  std::vector<PlainRidge> ridges_;
  std::deque<std::pair<Action, double>> recent_;
  std::vector<Seen> waiting_;
  std::vector<Scores> rows_;
  Scores chances_;
  double moves_ = 0;
  double learned_ = 0;
  double baseline_ = 0;
};

}  // namespace

std::string TunedPolicy::text() const {
  std::ostringstream words;
  words << name;
  char mark = ':';
  for (const auto& [option, value] : numbers)
    words << std::exchange(mark, ',') << option << '=' << value;
  return words.str();
}

bool TunedPolicy::takes_features() const {
  return name.find("lin-") != std::string::npos || name == "square-cb";
}

AgentFactory tuned_policy(const TunedPolicy& policy) {
  const std::string& name = policy.name;
  if (name == "ucb" || name.starts_with("c-ucb") || name.starts_with("hac-ucb"))
    return [spec = parse_policy(policy.text())] {
      return std::make_unique<FlawedPolicy>(spec, Flaws());
    };
  if (name == "ucb-tuned" || name == "imed" || name == "bayes-ucb") return standard_policy(name);
  return [policy] { return std::make_unique<TunedAgent>(policy); };
}

std::vector<TunedPolicy> catalogue_at_random(std::uint64_t seed) {
  std::mt19937_64 engine(seed);
  const auto within = [&engine](double low, double high) {
    const double value = low * std::pow(high / low, static_cast<double>(engine() >> 11) * 0x1p-53);
    const double shift = std::pow(10, 1 - std::floor(std::log10(value)));
    return std::round(value * shift) / shift;
  };
  const auto any = [&within] { return within(0.3, 4); };
  const auto whole = [&within](double low, double high) { return std::round(within(low, high)); };
  return {{"ucb", {{"scale", any()}}},
          {"ucb1", {{"scale", any()}, {"warm", whole(1, 4)}}},
          {"c-ucb", {{"scale", any()}}},
          {"c-ucb-2"},
          {"hac-ucb", {{"slack", within(0.5, 2)}, {"explore", within(0.5, 2)}}},
          {"hac-ucb-star"},
          {"guarded-c-ucb"},
          {"constant"},
          {"ucb-tuned"},
          {"ucb-v", {{"zeta", any()}}},
          {"moss", {{"scale", any()}}},
          {"kl-ucb"},
          {"imed"},
          {"bayes-ucb"},
          {"explore-then-commit", {{"plays", whole(3, 60)}}},
          {"successive-elimination", {{"scale", any()}}},
          {"discounted-ucb", {{"gamma", 1 - within(0.01, 0.1)}, {"scale", any()}}},
          {"sliding-window-ucb", {{"window", whole(30, 900)}, {"scale", any()}}},
          {"lin-ucb", {{"alpha", any()}, {"lambda", any()}}},
          {"shared-lin-ucb", {{"alpha", any()}, {"lambda", any()}}},
          {"uniform"},
          {"epsilon-greedy", {{"epsilon", within(0.05, 0.4)}, {"warm", whole(1, 3)}}},
          {"softmax", {{"temperature", within(0.05, 0.5)}}},
          {"exp3", {{"gamma", within(0.05, 0.4)}}},
          {"gradient", {{"step", within(0.05, 0.5)}}},
          {"thompson", {{"a", any()}, {"b", any()}}},
          {"gaussian-thompson"},
          {"c-ts", {{"a", any()}, {"b", any()}}},
          {"top-two-thompson", {{"share", within(0.3, 0.8)}, {"a", any()}, {"b", any()}}},
          {"lin-ts", {{"v", within(0.2, 2)}, {"lambda", any()}}},
          {"shared-lin-ts", {{"v", within(0.2, 2)}, {"lambda", any()}}},
          {"square-cb", {{"gamma", whole(10, 100)}, {"lambda", any()}}}};
}

}  // namespace banditcheck

#include "support/standard_policies.hpp"

#include <algorithm>
#include <boost/math/special_functions/beta.hpp>
#include <cmath>
#include <random>

namespace banditcheck {
namespace {

double divergence(double p, double q) {
  const auto part = [](double x, double y) { return x > 0 ? x * std::log(x / y) : 0; };
  return part(p, q) + part(1 - p, 1 - q);
}

class StandardPolicy final : public Agent {
 public:
  StandardPolicy(std::string name, std::string quirk)
      : name_(std::move(name)), quirk_(std::move(quirk)) {}

  void start(const RunSetup& setup) override {
    arms_.assign(setup.actions, {});
    horizon_ = static_cast<double>(setup.horizon);
    done_ = 0;
    engine_.seed(setup.seed);
  }

  Action choose() override {
    std::vector<Action> best;
    double top = -HUGE_VAL;
    for (Action action = 0; action < arms_.size(); ++action) {
      const double value = index(arms_[action]);
      if (value > top) best.clear();
      if (value >= top) best.push_back(action);
      top = std::max(top, value);
    }
    return quirk_ == "random ties" ? best[engine_() % best.size()] : best.back();
  }

  void observe(Action action, Context /*context*/, double reward) override {
    ++done_;
    Arm& arm = arms_[action];
    if (name_ == "explore-then-commit" && arm.pulls >= 10 && quirk_ != "keeps learning") return;
    arm = {arm.pulls + 1, arm.sum + reward, arm.squares + reward * reward};
  }

 private:
  struct Arm {
    double pulls = 0;
    double sum = 0;
    double squares = 0;
  };

  [[nodiscard]] double index(const Arm& arm) const {
    const double n = arm.pulls;
    if (name_ == "bayes-ucb") {
      const double clock = quirk_ == "clock" ? done_ + 2 : done_ + 1;
      return boost::math::ibetac_inv(
          1 + arm.sum, 1 + n - arm.sum, 1 / clock,
          boost::math::policies::policy<boost::math::policies::promote_double<false>>());
    }
    if (n < (name_ == "explore-then-commit" ? 10 : 1)) return HUGE_VAL;
    const double mean = arm.sum / n;
    const double logarithm = std::log(quirk_ == "clock" ? done_ + 1 : done_);
    const double variance = std::max(0.0, arm.squares / n - mean * mean) *
                            (quirk_ == "sample variance" && n > 1 ? n / (n - 1) : 1);
    if (name_ == "ucb-tuned")
      return mean +
             std::sqrt(logarithm / n * std::min(0.25, variance + std::sqrt(2 * logarithm / n)));
    if (name_ == "ucb-v") return mean + std::sqrt(2 * variance * logarithm / n) + 3 * logarithm / n;
    if (name_ == "moss") {
      const double share = std::log(horizon_ / static_cast<double>(arms_.size()) / n);
      return mean + std::sqrt((quirk_ == "absolute" ? std::abs(share) : std::max(0.0, share)) / n);
    }
    if (name_ == "kl-ucb") return upper_by_halving(mean, logarithm / n);
    if (name_ != "imed") return mean;
    double best = 0;
    for (const Arm& other : arms_) best = std::max(best, other.sum / std::max(1.0, other.pulls));
    return -(n * divergence(mean, best) + std::log(quirk_ == "one more" ? n + 1 : n));
  }

  [[nodiscard]] double upper_by_halving(double mean, double level) const {
    double low = mean;
    double high = 1;
    while (high - low > (quirk_ == "rough root" ? 1e-4 : 1e-12)) {
      const double middle = (low + high) / 2;
      (divergence(mean, middle) > level ? high : low) = middle;
    }
    return low;
  }

  std::string name_;
  std::string quirk_;
  std::vector<Arm> arms_;
  double horizon_ = 0;
  double done_ = 0;
  std::mt19937 engine_;
};

}  // namespace

AgentFactory standard_policy(const std::string& name, const std::string& quirk) {
  return [=] { return std::make_unique<StandardPolicy>(name, quirk); };
}

}  // namespace banditcheck

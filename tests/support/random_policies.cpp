#include "random_policies.hpp"
#include <algorithm>
#include <cmath>
#include <map>
#include <numbers>
#include <numeric>
#include <random>

namespace banditcheck {
namespace {

using Values = std::vector<double>;

/// The tallies, the generator and the ways to pick an action that all the policies share.
class Learner : public Agent {
 public:
  explicit Learner(std::string quirk) : quirk_(std::move(quirk)) {}

  void start(const RunSetup& setup) override {
    setup_ = setup;
    random_.seed(is("same draws") ? 5 : setup.seed);
    round_ = 0;
    plays_ = totals_ = Values(setup.actions);
  }

  void observe(Action action, Context /*context*/, double reward) override {
    ++round_;
    if (is("stops learning late") && round_ > 3000) return;
    if (is("halves old tallies") && plays_[action] >= 200) {
      plays_[action] /= 2;
      totals_[action] /= 2;
    }
    plays_[action] += 1;
    totals_[action] += is("rounds rewards") ? std::round(reward) : reward;
  }

 protected:
  [[nodiscard]] bool is(std::string_view quirk) const { return quirk_ == quirk; }
  [[nodiscard]] double mistuned(double number) const {
    if (is("too high") || (is("too high late") && round_ > 5000))
      return number * (is("too high") ? 1.15 : 1.6);
    return is("too low") ? number * 0.85 : number;
  }
  [[nodiscard]] double mean(Action action) const {
    return totals_[action] /
           (is("one play too many") ? plays_[action] + 1 : std::max(1.0, plays_[action]));
  }
  [[nodiscard]] Values by_action(const std::function<double(Action)>& value) const {
    Values values(setup_.actions);
    for (Action action = 0; action < values.size(); ++action) values[action] = value(action);
    return values;
  }

  double uniform() { return std::uniform_real_distribution<>()(random_); }
  double normal() { return std::normal_distribution<>()(random_); }
  Action below(std::size_t end) {
    return std::uniform_int_distribution<Action>(0, end - 1)(random_);
  }

  double beta(double a, double b) {
    if (is("normal approximation"))
      return (a + normal() * std::sqrt(a * b / (a + b + 1))) / (a + b);
    if (is("mean of two draws")) return (beta_from_gammas(a, b) + beta_from_gammas(a, b)) / 2;
    if (is("never below the mean")) return std::max(a / (a + b), beta_from_gammas(a, b));
    if (!is("fisher")) return beta_from_gammas(a, b);
    const double ratio = a * std::fisher_f_distribution<>(2 * a, 2 * b)(random_);
    return ratio / (ratio + b);
  }

  Action best(const Values& values) {
    const double top = std::ranges::max(values);
    std::vector<Action> tied;
    for (Action action = 0; action < values.size(); ++action) {
      if (values[action] == top) tied.push_back(action);
    }
    if (is("random ties")) return tied[below(tied.size())];
    return is("last tie") ? tied.back() : tied.front();
  }

  Action draw(const Values& chances) {
    if (is("gumbel"))
      return best(by_action(
          [&](Action a) { return std::log(chances[a]) - std::log(-std::log(uniform())); }));
    if (is("rounded chances")) {
      const Values percents = by_action([&](Action a) { return std::round(100 * chances[a]); });
      if (std::ranges::max(percents) > 0)
        return std::discrete_distribution<Action>(percents.begin(), percents.end())(random_);
    }
    if (!is("stale uniform") || round_ % 2 == 0) point_ = uniform();
    if (is("mean of two uniforms")) point_ = (point_ + uniform()) / 2;
    if (is("golden steps")) point_ = std::fmod(setup_.seed * 1e-3 + 0.6180339887 * round_, 1);
    double cumulative = 0;
    for (Action action = 0; action < chances.size(); ++action) {
      cumulative += chances[action];
      if ((is("fresh uniform") ? uniform() : point_) < cumulative) return action;
    }
    return chances.size() - 1;
  }

  [[nodiscard]] Values normalised_exponentials(const Values& exponents) const {
    const double top = std::ranges::max(exponents);
    const Values weights = by_action([&](Action a) {
      return std::pow(is("base two") ? 2 : std::numbers::e, exponents[a] - top);
    });
    const double total = std::reduce(weights.begin(), weights.end());
    return by_action([&](Action a) { return weights[a] / total; });
  }

  RunSetup setup_;
  int round_ = 0;
  Values plays_;
  Values totals_;

 private:
  double beta_from_gammas(double a, double b) {
    const double first = std::gamma_distribution<>(a)(random_);
    return first / (first + std::gamma_distribution<>(b)(random_));
  }

  std::string quirk_;
  std::mt19937_64 random_{0};  // NOLINT(cert-msc32-c,cert-msc51-cpp): each run seeds it.
  double point_ = 0;
};

class EpsilonGreedy final : public Learner {
 public:
  using Learner::Learner;

  Action choose() override {
    const std::size_t actions = setup_.actions;
    const Action leader =
        best(by_action([this](Action a) { return is("greedy on sums") ? totals_[a] : mean(a); }));
    const double coin = uniform();
    if (!explores(coin)) return leader;
    if (is("never the last") && actions > 1) return below(actions - 1);
    if (is("one draw for both")) return static_cast<Action>(coin * static_cast<double>(actions));
    if (is("rounded index"))
      return static_cast<Action>(std::round(uniform() * static_cast<double>(actions - 1)));
    if (is("explores in turn")) return turn_++ % actions;
    if (is("explores the least played"))
      return best(by_action([this](Action a) { return -plays_[a]; }));
    return below(actions);
  }

 private:
  bool explores(double coin) {
    if (is("on a schedule")) return (setup_.seed + static_cast<unsigned>(round_)) % 10 == 0;
    if (is("decays slowly")) return coin < 0.1 * std::pow(0.9999, round_);
    if (is("never twice running")) return explored_ = !explored_ && coin < 1.0 / 9;
    return coin < mistuned(0.1);
  }

  Action turn_ = 0;
  bool explored_ = false;
};

class Softmax final : public Learner {
 public:
  using Learner::Learner;

  Action choose() override {
    chances_ =
        normalised_exponentials(by_action([this](Action a) { return mean(a) / mistuned(0.1); }));
    return draw(chances_);
  }

  StatedChances stated_chances() override {
    if (is("states the top chance")) return {std::ranges::max(chances_)};
    return is("states its chances") ? StatedChances{.of_each = chances_} : StatedChances();
  }

 private:
  Values chances_;
};

class Exp3 final : public Learner {
 public:
  using Learner::Learner;

  Action choose() override {
    if (round_ == 0) gains_.assign(setup_.actions, 0);
    const double gamma = mistuned(0.1);
    const auto actions = static_cast<double>(setup_.actions);
    shares_ =
        normalised_exponentials(by_action([&](Action a) { return gamma / actions * gains_[a]; }));
    chances_ = by_action([&](Action a) { return (1 - gamma) * shares_[a] + gamma / actions; });
    return draw(chances_);
  }

  void observe(Action action, Context context, double reward) override {
    Learner::observe(action, context, reward);
    double chance =
        is("weight without exploring") ? std::max(1e-3, shares_[action]) : chances_[action];
    if (is("clipped weight")) chance = std::max(chance, 0.1);
    gains_[action] += is("weight upside down") ? reward * chance : reward / chance;
  }

 private:
  Values gains_;
  Values shares_;
  Values chances_;
};

class Thompson final : public Learner {
 public:
  using Learner::Learner;

  Action choose() override {
    const double prior = is("jeffreys prior") ? 0.5 : 1 + static_cast<double>(is("prior of two"));
    const Values old = draws_;
    draws_ = by_action([&](Action a) {
      if (is("stale draws") && round_ > 0 && a != last_) return old[a];
      return beta(prior + totals_[a],
                  prior + plays_[a] - (is("plays as failures") ? 0 : totals_[a]));
    });
    return last_ = best(draws_);
  }

 private:
  Values draws_;
  Action last_ = 0;
};

class GaussianThompson final : public Learner {
 public:
  using Learner::Learner;

  Action choose() override {
    const double shared = normal();
    return best(by_action([&](Action a) {
      const double count = plays_[a] + 1;
      const double deviation = is("variance for deviation") ? 1 / count : 1 / std::sqrt(count);
      return (is("mean not shrunk") ? mean(a) : totals_[a] / count) +
             deviation * (is("shared draw") ? shared : noise());
    }));
  }

 private:
  double noise() {
    if (is("uniform noise")) return std::sqrt(12.0) * (uniform() - 0.5);
    if (!is("box-muller")) return normal();
    const double radius = std::sqrt(-2 * std::log(1 - uniform()));
    return radius * std::cos(2 * std::numbers::pi * uniform());
  }
};

class CausalThompson final : public Learner {
 public:
  using Learner::Learner;

  void start(const RunSetup& setup) override {
    Learner::start(setup);
    wins_ = losses_ = Values(setup.contexts, is("prior of two") ? 2 : 1);
  }

  Action choose() override {
    Values draws(setup_.contexts);
    return best(by_action([&](Action a) {
      for (Context z = 0; z < draws.size() && (a == 0 || is("a draw for each action")); ++z)
        draws[z] = beta(wins_[z], losses_[z]);
      return std::inner_product(draws.begin(), draws.end(), setup_.marginals[a].begin(), 0.0);
    }));
  }

  void observe(Action /*action*/, Context context, double reward) override {
    wins_[context] += reward;
    losses_[context] += 1 - reward;
  }

 private:
  Values wins_;
  Values losses_;
};

class Uniform final : public Learner {
 public:
  using Learner::Learner;

  Action choose() override {
    return draw(Values(setup_.actions, 1 / static_cast<double>(setup_.actions)));
  }
};

std::vector<RandomVariant> variants(const std::map<std::string, std::vector<std::string>>& quirks) {
  std::vector<RandomVariant> all;
  for (const auto& [policy, list] : quirks) {
    for (const std::string& quirk : list) all.push_back({policy, quirk});
  }
  return all;
}

}  // namespace

AgentFactory random_policy(const RandomVariant& variant) {
  return [variant]() -> std::unique_ptr<Agent> {
    const auto& [policy, quirk] = variant;
    if (policy == "epsilon-greedy") return std::make_unique<EpsilonGreedy>(quirk);
    if (policy == "softmax") return std::make_unique<Softmax>(quirk);
    if (policy == "exp3") return std::make_unique<Exp3>(quirk);
    if (policy == "thompson") return std::make_unique<Thompson>(quirk);
    if (policy == "gaussian-thompson") return std::make_unique<GaussianThompson>(quirk);
    if (policy == "c-ts") return std::make_unique<CausalThompson>(quirk);
    return std::make_unique<Uniform>(quirk);
  };
}

std::vector<RandomVariant> correct_variants() {
  return variants({{"epsilon-greedy", {"plain", "last tie", "random ties"}},
                   {"softmax", {"states its chances", "gumbel"}},
                   {"exp3", {"plain", "gumbel"}},
                   {"thompson", {"plain", "fisher"}},
                   {"gaussian-thompson", {"plain", "box-muller"}},
                   {"c-ts", {"random ties", "fisher"}},
                   {"uniform", {"plain", "gumbel"}}});
}

std::vector<RandomVariant> promised_bugs() {
  return variants({{"epsilon-greedy",
                    {"too high", "too low", "too high late", "never the last", "greedy on sums",
                     "on a schedule", "same draws", "stops learning late"}},
                   {"softmax",
                    {"too high", "too low", "fresh uniform", "rounded chances", "stale uniform",
                     "states the top chance"}},
                   {"exp3", {"too high", "too low", "weight upside down"}},
                   {"thompson",
                    {"prior of two", "jeffreys prior", "plays as failures", "normal approximation",
                     "stale draws", "same draws", "stops learning late"}},
                   {"gaussian-thompson", {"shared draw"}},
                   {"c-ts", {"prior of two"}},
                   {"uniform", {"fresh uniform"}}});
}

std::vector<RandomVariant> second_bugs() {
  return variants(
      {{"epsilon-greedy",
        {"one draw for both", "rounded index", "explores in turn", "explores the least played",
         "decays slowly", "never twice running", "one play too many"}},
       {"softmax",
        {"base two", "mean of two uniforms", "golden steps", "halves old tallies",
         "rounds rewards"}},
       {"exp3", {"weight without exploring", "clipped weight"}},
       {"thompson",
        {"mean of two draws", "never below the mean", "halves old tallies", "rounds rewards"}},
       {"gaussian-thompson", {"variance for deviation", "mean not shrunk", "uniform noise"}},
       {"c-ts", {"a draw for each action"}}});
}

}  // namespace banditcheck

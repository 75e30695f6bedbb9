#include <banditcheck/checks/conformance/explain/excerpt.hpp>
#include <banditcheck/checks/conformance/explain/log_loss.hpp>
#include <banditcheck/checks/conformance/explain/yardstick.hpp>

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>

namespace banditcheck {
namespace {

constexpr std::size_t fact_count = 9;
using PlainFacts = std::array<double, fact_count>;

/// One round, as the predictor sees it.
struct SeenChoice {
  std::vector<PlainFacts> facts;
  Action move;
};

void add_choices(const Episode& run, Count warm_start, std::vector<SeenChoice>& choices) {
  const std::size_t actions = run.setup.actions;
  std::vector<double> plays(actions);
  std::vector<double> means(actions);
  std::vector<double> last_played(actions);
  const auto [low, high] = run.setup.rewards;
  double done = 0;
  for (const Round& round : run.rounds) {
    SeenChoice choice{{}, round.action};
    const double age = std::log1p(done) / 5;
    const double best = std::ranges::max(means);
    for (Action action = 0; action < actions; ++action) {
      const double is_last = done > 0 && last_played[action] == done ? 1 : 0;
      const double leads = means[action] == best ? 1 : 0;
      const double last_reward =
          done > 0 ? run.rounds[static_cast<std::size_t>(done) - 1].reward : low;
      choice.facts.push_back({is_last, is_last * age, is_last * (last_reward - low) / (high - low),
                              leads, leads * age, 4 * means[action],
                              1 / std::sqrt(0.25 + plays[action]), std::log1p(plays[action]) / 2,
                              std::log1p(done - last_played[action]) / 2});
    }
    if (done >= static_cast<double>(warm_start)) choices.push_back(std::move(choice));
    last_played[round.action] = ++done;
    const double reward =
        round.delay == 0 ? (round.reward - low) / (high - low) : means[round.action];
    means[round.action] += (reward - means[round.action]) / ++plays[round.action];
  }
}

/// Returns the loss of one choice, and adds its gradient.
double add_gradient(const SeenChoice& choice, const PlainFacts& weights,
                    std::vector<double>& chances, PlainFacts& gradient) {
  chances.clear();
  for (const PlainFacts& facts : choice.facts)
    chances.push_back(std::inner_product(facts.begin(), facts.end(), weights.begin(), 0.0));
  const double top = std::ranges::max(chances);
  const double own = chances[choice.move] - top;
  double total = 0;
  for (double& chance : chances) total += chance = std::exp(chance - top);
  for (Action action = 0; action < chances.size(); ++action) {
    const double excess = chances[action] / total - (action == choice.move ? 1 : 0);
    for (std::size_t i = 0; i < fact_count; ++i)
      gradient.at(i) += excess * choice.facts[action].at(i);
  }
  return std::log(total) - own;
}

/// By Kingma and Ba's Adam, without its correction of the first steps.
double least_loss(const std::vector<SeenChoice>& choices, const Terms& terms) {
  PlainFacts weights{};
  PlainFacts momentum{};
  PlainFacts squares{};
  std::vector<double> chances;
  double least = HUGE_VAL;
  for (int step = 0; step < 150; ++step) {
    terms.require_time();
    PlainFacts gradient{};
    double loss = 0;
    for (const SeenChoice& choice : choices)
      loss += add_gradient(choice, weights, chances, gradient);
    least = std::min(least, loss);
    for (std::size_t i = 0; i < fact_count; ++i) {
      momentum.at(i) = 0.9 * momentum.at(i) + 0.1 * gradient.at(i);
      squares.at(i) = 0.95 * squares.at(i) + 0.05 * gradient.at(i) * gradient.at(i);
      weights.at(i) -= 0.3 * momentum.at(i) / std::sqrt(squares.at(i) + 1e-12);
    }
  }
  return least;
}

}  // namespace

Yardstick::Yardstick(const Episodes& runs, const Terms& terms)
    : excerpt_(excerpt_of(runs, 6000, true)), terms_(terms) {
  constexpr double price_of_a_weight = 3;
  std::vector<SeenChoice> choices;
  for (const Episode& run : excerpt_) add_choices(run, terms.leniency.warm_start, choices);
  cost_ = least_loss(choices, terms) + price_of_a_weight * fact_count;
}

double Yardstick::cost_of(const Explanation& found) const {
  const Terms own = found.under(terms_);
  // A deterministic policy has been shown to allow each move, if only within the tolerance.
  const LossGauge gauge = own.policy->is_random ? LossGauge{.hits = 20} : slipping_gauge;
  double cost =
      log_loss_of(found.behaviour, excerpt_, own, gauge).nats + price_of_a_step * found.steps;
  for (const Episode& run : excerpt_) {
    const Count unruled =
        std::min(own.leniency.warm_start, std::ssize(run.rounds)) - terms_.leniency.warm_start;
    cost += static_cast<double>(std::max<Count>(0, unruled)) * std::log(run.setup.actions);
  }
  return cost;
}

bool Yardstick::is_met_by(const Explanation& found) const {
  // That is about two standard errors of a loss that is estimated by draws.
  const double noise = found.behaviour.policy->has_draws() ? std::sqrt(cost_ / 3) : 0;
  return cost_of(found) <= cost_ + noise;
}

}  // namespace banditcheck

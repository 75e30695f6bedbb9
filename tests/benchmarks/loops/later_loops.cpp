#include "plain_run.hpp"

namespace banditcheck {
namespace {

using std::size_t;

void anytime_moss(PlainRun& r) {
  for (r.warm_up(1); r.goes_on();) {
    r.pull(r.best([&](size_t a) {
      return r.total[a] / r.n[a] +
             std::sqrt(0.55 * std::max(0.0, std::log(r.t / (r.K * r.n[a]))) / r.n[a]);
    }));
  }
}

void decaying_greedy(PlainRun& r) {
  for (r.warm_up(1); r.goes_on();) {
    const bool explores = r.uniform() < std::cbrt(r.K * std::log(r.t) / r.t);
    r.pull(explores ? r.any_action() : r.best([&](size_t a) { return r.total[a] / r.n[a]; }));
  }
}

void doubling_ucb(PlainRun& r) {
  Doubles due(r.actions, 1);
  for (Doubles index(r.actions, infinite); r.goes_on();) {
    const size_t played = r.best([&](size_t a) { return index[a]; });
    r.pull(played);
    if (r.n[played] < due[played]) continue;
    due[played] *= 2;
    index[played] = r.mean(played) + std::sqrt(2 * r.L / r.n[played]);
  }
}

void reward_inaction(PlainRun& r) {
  for (Doubles p(r.actions, 1 / r.K); r.goes_on();) {
    const size_t played = r.drawn_from(p, 1);
    const double step = 0.02 * r.pull(played);
    for (double& chance : p) chance -= step * chance;
    p[played] += step;
  }
}

void inverse_gaps(PlainRun& r) {
  Doubles weights(r.actions);
  for (r.warm_up(1); r.goes_on();) {
    const double top = r.largest([&](size_t a) { return r.mean(a); });
    const double rate = 10 * std::sqrt(r.t);
    r.pull(r.drawn_from(
        weights, r.weigh(weights, [&](size_t a) { return 1 / (r.K + rate * (top - r.mean(a))); })));
  }
}

void satisficing(PlainRun& r) {
  while (r.goes_on()) r.pull(r.best([&](size_t a) { return r.total[a] - 0.6 * r.n[a]; }));
}

void batched_ucb(PlainRun& r) {
  Doubles index(r.actions);
  std::int64_t rounds = 0;
  const auto play = [&](size_t played) {
    r.pull(played);
    if (++rounds % 10 != 0) return;
    const double level = 2 * std::log(static_cast<double>(rounds));
    for (size_t a = 0; a < r.actions; ++a)
      index[a] = r.mean(a) + std::sqrt(level / std::max(1.0, r.n[a]));
  };
  for (r.warm_up(1, play); r.goes_on();) play(r.best([&](size_t a) { return index[a]; }));
}

void mean_variance(PlainRun& r) {
  for (r.warm_up(1); r.goes_on();) {
    const double level = std::log(r.t) / 2;
    r.pull(r.best([&](size_t a) {
      const double mean = r.total[a] / r.n[a];
      return mean - 0.5 * mean * (1 - mean) + 1.5 * std::sqrt(level / r.n[a]);
    }));
  }
}

void recency_bonus(PlainRun& r) {
  Doubles last(r.actions);
  const auto play = [&](size_t played) {
    last[played] = r.t;
    r.pull(played);
  };
  for (r.warm_up(1, play); r.goes_on();)
    play(r.best([&](size_t a) { return r.total[a] / r.n[a] + 0.02 * std::sqrt(r.t - last[a]); }));
}

void comparison(PlainRun& r) {
  Doubles preference(r.actions);
  Doubles weights(r.actions);
  for (double reference = 0.5; r.goes_on();) {
    const size_t played =
        r.drawn_from(weights, r.weigh(weights, [&](size_t a) { return std::exp(preference[a]); }));
    const double excess = r.pull(played) - reference;
    preference[played] += 0.1 * excess;
    reference += 0.1 * excess;
  }
}

}  // namespace

std::map<std::string, PlainLoop> later_loops() {
  return {{"later-anytime-moss", plain_loop<anytime_moss>},
          {"later-decaying-greedy", plain_loop<decaying_greedy>},
          {"later-doubling-ucb", plain_loop<doubling_ucb>},
          {"later-reward-inaction", plain_loop<reward_inaction>},
          {"later-inverse-gaps", plain_loop<inverse_gaps>},
          {"untuned-satisficing", plain_loop<satisficing>},
          {"untuned-batched-ucb", plain_loop<batched_ucb>},
          {"untuned-mean-variance", plain_loop<mean_variance>},
          {"untuned-recency-bonus", plain_loop<recency_bonus>},
          {"untuned-comparison", plain_loop<comparison>}};
}

}  // namespace banditcheck

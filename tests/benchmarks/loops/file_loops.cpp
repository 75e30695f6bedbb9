#include "plain_run.hpp"

namespace banditcheck {
namespace {

using std::size_t;

void ucb_plus(PlainRun& r) {
  for (r.warm_up(2); r.goes_on();) {
    r.pull(r.best([&](size_t a) {
      return r.total[a] / r.n[a] + std::sqrt(0.7 * std::log(r.completed() / r.n[a]) / r.n[a]);
    }));
  }
}

void discounted(PlainRun& r) {
  Doubles weight(r.actions);
  Doubles paid(r.actions);
  double all = 0;
  const auto play = [&](size_t played) {
    for (size_t a = 0; a < r.actions; ++a) {
      weight[a] *= 0.96875;
      paid[a] *= 0.96875;
    }
    all = 0.96875 * all + 1;
    weight[played] += 1;
    paid[played] += r.pull(played);
  };
  for (r.warm_up(1, play); r.goes_on();) {
    const double level = 0.6 * std::log(all);
    play(r.best([&](size_t a) { return paid[a] / weight[a] + std::sqrt(level / weight[a]); }));
  }
}

void guarded(PlainRun& r) {
  const double tau = 4 * r.K * r.L / (5 * std::sqrt(r.T));
  Doubles upper(r.actions);
  for (Doubles indices(r.contexts); r.goes_on();) {
    double floor = -infinite;
    const size_t cautious = r.best([&](size_t a) {
      const double width = std::sqrt(r.L / std::max(1.0, r.n[a]));
      floor = std::max(floor, r.mean(a) - width);
      return upper[a] = r.mean(a) + width;
    });
    for (size_t z = 0; z < r.contexts; ++z)
      indices[z] = r.context_mean(z) + std::sqrt(r.L / std::max(1.0, r.context_n[z]));
    const bool is_in_doubt = std::min(1.0, upper[cautious]) - std::max(0.0, floor) > 2 * tau;
    r.pull_with_context(is_in_doubt ? cautious : r.best([&](size_t a) {
      return upper[a] >= floor ? r.pooled(a, indices) : -infinite;
    }));
  }
}

/// Drops each action whose upper bound is under the best lower bound.
void eliminate(const PlainRun& r, double level, std::vector<int>& alive, Doubles& upper) {
  const double floor = r.largest([&](size_t a) {
    if (alive[a] == 0) return -infinite;
    const double width = std::sqrt(level / std::max(1.0, r.n[a]));
    upper[a] = r.mean(a) + width;
    return r.mean(a) - width;
  });
  for (size_t a = 0; a < r.actions; ++a) alive[a] = upper[a] >= floor ? alive[a] : 0;
}

void elimination(PlainRun& r) {
  std::vector<int> alive(r.actions, 1);
  for (Doubles upper(r.actions); r.goes_on(); eliminate(r, 2 * r.L, alive, upper))
    r.pull(r.best([&](size_t a) { return alive[a] != 0 ? -r.n[a] : -infinite; }));
}

void gradient(PlainRun& r) {
  Doubles liking(r.actions);
  Doubles weights(r.actions);
  for (double baseline = 0; r.goes_on();) {
    const double sum = r.weigh(weights, [&](size_t a) { return std::exp(liking[a]); });
    const size_t played = r.drawn_from(weights, sum);
    const double surprise = r.pull(played) - baseline;
    for (size_t a = 0; a < r.actions; ++a) liking[a] -= 0.1 * surprise * weights[a] / sum;
    liking[played] += 0.1 * surprise;
    baseline += surprise / (r.t - 1);
  }
}

void running_mean(PlainRun& r) {
  Doubles q(r.actions);
  const auto play = [&](size_t a) {
    const double reward = r.pull(a);
    q[a] += (reward - q[a]) / r.n[a];
  };
  for (r.warm_up(1, play); r.goes_on();) {
    const double level = 2 * std::log(r.t);
    play(r.best([&](size_t a) { return q[a] + std::sqrt(level / r.n[a]); }));
  }
}

void constant_step(PlainRun& r) {
  for (Doubles q(r.actions, 1); r.goes_on();) {
    const size_t played =
        r.uniform() < 0.1 ? r.any_action() : r.best([&](size_t a) { return q[a]; });
    q[played] += 0.1 * (r.pull(played) - q[played]);
  }
}

void exp3_ix(PlainRun& r) {
  const double rate = std::sqrt(2 * std::log(r.K) / (r.K * r.T));
  Doubles loss(r.actions);
  for (Doubles weights(r.actions); r.goes_on();) {
    const double sum = r.weigh(weights, [&](size_t a) { return std::exp(-rate * loss[a]); });
    const size_t played = r.drawn_from(weights, sum);
    loss[played] += (1 - r.pull(played)) / (weights[played] / sum + rate / 2);
  }
}

void boltzmann_gumbel(PlainRun& r) {
  for (r.warm_up(1); r.goes_on();) {
    r.pull(r.best([&](size_t a) {
      return r.mean(a) - std::sqrt(0.25 / r.n[a]) * std::log(-std::log(1 - r.uniform()));
    }));
  }
}

void kl_ucb_plus_plus(PlainRun& r) {
  for (r.warm_up(1); r.goes_on();) {
    r.pull(r.best([&](size_t a) {
      const double x = r.T / (r.K * r.n[a]);
      const double inner = std::max(0.0, std::log(x));
      return plain_kl_upper(r.mean(a), std::max(0.0, std::log(x * (inner * inner + 1))) / r.n[a]);
    }));
  }
}

void pooled_variance(PlainRun& r) {
  for (Doubles indices(r.contexts); r.goes_on();) {
    const double level = std::log(r.t);
    for (size_t z = 0; z < r.contexts; ++z) {
      const double mean = r.context_mean(z);
      const double share = level / std::max(1.0, r.context_n[z]);
      indices[z] = mean + std::sqrt(2 * mean * (1 - mean) * share) + 3 * share;
    }
    r.pull_with_context(r.best([&](size_t a) { return r.pooled(a, indices); }));
  }
}

void discounted_thompson(PlainRun& r) {
  Doubles wins(r.actions);
  for (Doubles losses(r.actions); r.goes_on();) {
    const size_t played = r.best([&](size_t a) { return r.beta(1 + wins[a], 1 + losses[a]); });
    for (size_t a = 0; a < r.actions; ++a) {
      wins[a] *= 0.99;
      losses[a] *= 0.99;
    }
    (r.pull(played) == 1 ? wins : losses)[played] += 1;
  }
}

void pursuit(PlainRun& r) {
  Doubles p(r.actions, 1 / r.K);
  Doubles means(r.actions);
  double sum = 0;
  const auto play = [&](size_t played) {
    r.pull(played);
    const double top = r.largest([&](size_t a) { return means[a] = r.mean(a); });
    sum = r.weigh(p, [&](size_t a) { return p[a] + 0.01 * ((means[a] == top ? 1 : 0) - p[a]); });
  };
  for (r.warm_up(1, play); r.goes_on();) play(r.drawn_from(p, sum));
}

void generated_1001(PlainRun& r) {
  const double level = std::log(2 * r.T) / 2;
  for (r.warm_up(2); r.goes_on();) {
    double floor = -infinite;
    double ceiling = infinite;
    const double clock = r.t < 100 ? 0.7 * std::log(r.t) : 0;
    const size_t leader = r.best([&](size_t a) {
      const double mean = r.mean(a);
      const double width = std::sqrt(level / r.n[a]);
      floor = std::max(floor, mean - width);
      ceiling = std::min(ceiling, mean + width);
      return r.t < 100 ? std::max(0.0, mean - 0.5 * mean * (1 - mean)) + std::sqrt(clock / r.n[a])
                       : mean;
    });
    if (ceiling < floor) break;
    r.pull(leader);
  }
  while (r.goes_on()) {
    const bool explores = std::ranges::min(r.n) < std::sqrt(r.t) / r.K;
    r.pull(r.best([&](size_t a) { return explores ? -r.n[a] : (r.total[a] + 1) / (r.n[a] + 2); }));
  }
}

void generated_1003(PlainRun& r) {
  r.warm_up(1);
  const double bar = r.largest([&](size_t a) { return r.mean(a); }) - 0.05;
  Doubles listed(r.actions);
  r.weigh(listed, [&](size_t a) { return r.mean(a) >= bar ? 1 : 0; });
  while (r.goes_on()) {
    const double level = std::log(r.t) / 2;
    r.pull(r.best(
        [&](size_t a) { return listed[a] != 0 ? r.mean(a) + std::sqrt(level / r.n[a]) : -1; }));
  }
}

void generated_1004(PlainRun& r) {
  Doubles recent(r.actions, 1);
  size_t last = 0;
  double streak = 0;
  const auto top_mean = [&] { return r.largest([&](size_t a) { return r.mean(a); }); };
  const auto play = [&](size_t a) {
    const double reward = r.pull(a);
    recent[a] += (reward - recent[a]) / std::min(r.n[a] + 1, 50.0);
    streak = a == last ? streak + 1 : 1;
    last = a;
  };
  while (r.goes_on()) {
    const double top = top_mean();
    const auto need = [&](size_t a) {
      return r.n[a] < 1 || (r.n[a] < 15 && r.mean(a) == top) ? -r.n[a] : -infinite;
    };
    const size_t neediest = r.best(need);
    if (need(neediest) == -infinite) break;
    play(neediest);
  }
  for (const double bar = top_mean() - 0.2; r.goes_on() && top_mean() >= bar;)
    play(r.best([&](size_t a) {
      return recent[a] + 3 / std::sqrt(r.n[a]) - (a == last ? 0.05 * streak : 0);
    }));
  while (r.goes_on()) play(r.best([&](size_t a) { return r.mean(a); }));
}

/// Its second phase ends at once, since the first outlasts five epochs.
void generated_1005(PlainRun& r) {
  std::vector<int> alive(r.actions, 1);
  Doubles upper(r.actions);
  const auto play = [&](size_t a) {
    r.pull(a);
    eliminate(r, 0.5 * std::log(r.t), alive, upper);
  };
  for (r.warm_up(std::ceil(0.07 * r.T / r.K), play); r.goes_on();)
    play(r.best([&](size_t a) { return alive[a] != 0 ? -r.n[a] : -infinite; }));
}

void generated_1007(PlainRun& r) {
  for (r.warm_up(1); r.goes_on();) {
    bool lasts = true;
    const size_t leader = r.best([&](size_t a) {
      const double mean = r.mean(a);
      lasts = lasts && (r.n[a] < 10 || mean > 0.35);
      return std::min(mean, 0.9) + std::sqrt(2 * mean * (1 - mean) * r.L / r.n[a]) + 2 / r.n[a];
    });
    if (!lasts) break;
    r.pull(leader);
  }
  while (r.goes_on()) {
    r.pull(r.best([&](size_t a) {
      const double mean = r.mean(a);
      return mean + 2 * std::exp(-r.n[a] / 50) - 0.5 * mean * (1 - mean);
    }));
  }
}

void generated_1008(PlainRun& r) {
  Doubles weights(r.actions);
  const auto play = [&](double explore, double sum) {
    r.pull(r.uniform() < explore ? r.any_action() : r.drawn_from(weights, sum));
  };
  const auto fails = [&](size_t a) { return r.n[a] < 5 || r.mean(a) > 0.1 ? 0.0 : 1.0; };
  for (r.warm_up(3); r.goes_on() && r.largest(fails) == 0;) {
    const double rate = std::log(r.t + 1) / 20;
    play(1 / (2 + std::floor(r.t / 5)),
         r.weigh(weights, [&](size_t a) { return std::exp(std::floor(20 * r.mean(a)) * rate); }));
  }
  while (r.goes_on()) {
    const double level = std::log(r.t + 1);
    play(0.3, r.weigh(weights, [&](size_t a) {
      const double root = r.mean(a) + std::min(0.5, std::sqrt(level / r.n[a])) + 0.2;
      return root * root;
    }));
  }
}

}  // namespace

std::map<std::string, PlainLoop> file_loops() {
  return {{"ucb-plus", plain_loop<ucb_plus>},
          {"discounted", plain_loop<discounted>},
          {"guarded", plain_loop<guarded>},
          {"guarded-c-ucb", plain_loop<guarded>},
          {"successive-elimination", plain_loop<elimination>},
          {"gradient", plain_loop<gradient>},
          {"running-mean", plain_loop<running_mean>},
          {"constant-step", plain_loop<constant_step>},
          {"exp3-ix", plain_loop<exp3_ix>},
          {"boltzmann-gumbel", plain_loop<boltzmann_gumbel>},
          {"kl-ucb-plus-plus", plain_loop<kl_ucb_plus_plus>},
          {"pooled-variance", plain_loop<pooled_variance>},
          {"discounted-thompson", plain_loop<discounted_thompson>},
          {"pursuit", plain_loop<pursuit>},
          {"generated-1001", plain_loop<generated_1001>},
          {"generated-1003", plain_loop<generated_1003>},
          {"generated-1004", plain_loop<generated_1004>},
          {"generated-1005", plain_loop<generated_1005>},
          {"generated-1007", plain_loop<generated_1007>},
          {"generated-1008", plain_loop<generated_1008>}};
}

}  // namespace banditcheck

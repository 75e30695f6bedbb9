#include "plain_run.hpp"

#include <deque>
#include <numeric>

namespace banditcheck {
namespace {

using std::size_t;

/// A regression with a kept inverse.
struct LoopRidge {
  size_t size;
  Doubles inverse = Doubles(size * size);
  Doubles moment = Doubles(size);
  Doubles theta = Doubles(size);
  Doubles solved = Doubles(size);

  explicit LoopRidge(size_t features) : size(features) {
    for (size_t i = 0; i < size; ++i) inverse[i * size + i] = 1;
  }
  [[nodiscard]] double row_times(size_t i, const Doubles& x) const {
    return std::inner_product(x.begin(), x.end(), &inverse[i * size], 0.0);
  }
  [[nodiscard]] double mean(const Doubles& x) const {
    return std::inner_product(x.begin(), x.end(), theta.begin(), 0.0);
  }
  double variance(const Doubles& x) {
    for (size_t i = 0; i < size; ++i) solved[i] = row_times(i, x);
    return std::inner_product(x.begin(), x.end(), solved.begin(), 0.0);
  }
  void add(const Doubles& x, double reward) {
    const double denominator = 1 + variance(x);
    for (size_t i = 0; i < size; ++i) {
      for (size_t j = 0; j < size; ++j)
        inverse[i * size + j] -= solved[i] * solved[j] / denominator;
      moment[i] += reward * x[i];
    }
    for (size_t i = 0; i < size; ++i) theta[i] = row_times(i, moment);
  }
  /// Adds one draw of the noise to θ.
  void draw(PlainRun& r, Doubles& root, Doubles& drawn) const {
    drawn = theta;
    for (size_t j = 0; j < size; ++j) {
      const double normal = std::normal_distribution<double>()(r.engine);
      for (size_t i = j; i < size; ++i) {
        const double rest =
            inverse[i * size + j] -
            std::inner_product(&root[i * size], &root[i * size + j], &root[j * size], 0.0);
        root[i * size + j] = i == j ? std::sqrt(rest) : rest / root[j * size + j];
        drawn[i] += root[i * size + j] * normal;
      }
    }
  }
};

template <bool is_shared, bool draws>
void linear(PlainRun& r) {
  std::normal_distribution<double> normal;
  const auto& rows = r.world.marginals;
  for (std::vector models(is_shared ? 1 : r.actions, LoopRidge(r.contexts)); r.goes_on();) {
    const size_t played = r.best([&](size_t a) {
      LoopRidge& model = models[is_shared ? 0 : a];
      return model.mean(rows[a]) +
             (draws ? normal(r.engine) : 1) * std::sqrt(model.variance(rows[a]));
    });
    models[is_shared ? 0 : played].add(rows[played], r.pull(played));
  }
}

void shared_linear_thompson(PlainRun& r) {
  const auto& rows = r.world.marginals;
  Doubles root(r.contexts * r.contexts);
  Doubles drawn;
  for (LoopRidge model(r.contexts); r.goes_on();) {
    model.draw(r, root, drawn);
    const size_t played = r.best([&](size_t a) {
      return std::inner_product(drawn.begin(), drawn.end(), rows[a].begin(), 0.0);
    });
    model.add(rows[played], r.pull(played));
  }
}

void square_cb(PlainRun& r) {
  const auto& rows = r.world.marginals;
  Doubles scores(r.actions);
  Doubles chances(r.actions);
  for (std::vector models(r.actions, LoopRidge(r.contexts)); r.goes_on();) {
    const size_t leader = r.best([&](size_t a) { return scores[a] = models[a].mean(rows[a]); });
    const double rate = 10 * std::sqrt(r.t);
    const double others = r.weigh(chances, [&](size_t a) {
      return a == leader ? 0 : 1 / (r.K + rate * (scores[leader] - scores[a]));
    });
    chances[leader] = 1 - others;
    const size_t played = r.drawn_from(chances, 1);
    models[played].add(rows[played], r.pull(played));
  }
}

void top_two_thompson(PlainRun& r) {
  for (Doubles draws(r.actions); r.goes_on();) {
    const size_t first = r.best(
        [&](size_t a) { return draws[a] = r.beta(1 + r.total[a], 1 + r.n[a] - r.total[a]); });
    r.pull(r.uniform() < 0.5 ? first
                             : r.best([&](size_t a) { return a == first ? -1 : draws[a]; }));
  }
}

void sliding_window_ucb(PlainRun& r) {
  Doubles plays(r.actions);
  Doubles paid(r.actions);
  for (std::deque<std::pair<size_t, double>> window; r.goes_on();) {
    const double level = std::log(std::min(r.completed(), 1000.0));
    const size_t played = r.best([&](size_t a) {
      return plays[a] < 1 ? infinite : paid[a] / plays[a] + std::sqrt(level / plays[a]);
    });
    plays[played] += 1;
    paid[played] += window.emplace_back(played, r.pull(played)).second;
    if (window.size() <= 1000) continue;
    plays[window.front().first] -= 1;
    paid[window.front().first] -= window.front().second;
    window.pop_front();
  }
}

void discounted_ucb(PlainRun& r) {
  Doubles weights(r.actions);
  for (Doubles paid(r.actions); r.goes_on();) {
    const double level = std::log(std::accumulate(weights.begin(), weights.end(), 0.0)) / 2;
    const size_t played = r.best([&](size_t a) {
      return weights[a] < 1 ? infinite : paid[a] / weights[a] + std::sqrt(level / weights[a]);
    });
    for (size_t a = 0; a < r.actions; ++a) {
      weights[a] *= 0.99;
      paid[a] *= 0.99;
    }
    weights[played] += 1;
    paid[played] += r.pull(played);
  }
}

}  // namespace

std::map<std::string, PlainLoop> deployed_loops() {
  return {{"lin-ucb:features=guess", plain_loop<linear<false, false>>},
          {"shared-lin-ucb:features=guess", plain_loop<linear<true, false>>},
          {"lin-ts:features=guess", plain_loop<linear<false, true>>},
          {"shared-lin-ts:features=guess", plain_loop<shared_linear_thompson>},
          {"square-cb:features=guess", plain_loop<square_cb>},
          {"top-two-thompson", plain_loop<top_two_thompson>},
          {"sliding-window-ucb", plain_loop<sliding_window_ucb>},
          {"discounted-ucb", plain_loop<discounted_ucb>}};
}

}  // namespace banditcheck

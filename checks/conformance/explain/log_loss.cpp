#include <banditcheck/checks/conformance/bets/law_finder.hpp>
#include <banditcheck/checks/conformance/explain/log_loss.hpp>

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <unordered_map>

namespace banditcheck {
namespace {

/// A mixture of the tie rules and of taking turns, which leans to those that have foretold the
/// moves.
class TieMixture {
 public:
  /// `last_played` is by action: the round of its latest move.
  double chance_of(Action move, const MoveLaw& law, std::span<const Count> last_played) {
    if (law.ties.empty()) return law.sure[move];
    double mixed = weights_.back() *= chance_in_turn(move, law, last_played);
    for (std::size_t rule = 0; rule < tie_rules.size(); ++rule) {
      law.split(tie_rules.at(rule), chances_);
      mixed += weights_.at(rule) *= chances_[move];
    }
    for (double& weight : weights_) weight = mixed > 0 ? weight / mixed * 0.9996 + 0.0001 : 0.25;
    return mixed;
  }

 private:
  static double chance_in_turn(Action move, const MoveLaw& law,
                               std::span<const Count> last_played) {
    double chance = law.sure[move];
    for (const MoveLaw::Tie& tie : law.ties) {
      const Action idlest = std::ranges::min(law.actions_of(tie), {},
                                             [&](Action action) { return last_played[action]; });
      chance += idlest == move ? tie.chance : 0;
    }
    return chance;
  }

  std::array<double, 4> weights_{0.25, 0.25, 0.25, 0.25};
  ByAction chances_;
};

double digamma_of_count(Count count) {
  const double x = static_cast<double>(count) - 0.5;
  return count == 1 ? -0.5772156649 : std::log(x) + 1 / (24 * x * x);
}

/// Each draw has a stream of its own, so that a draw which takes more numbers leaves the next as it
/// was. Seeding takes longer than drawing, so they are copied from a table.
Random stream_of_draw(std::uint64_t pool, Count draw) {
  static const std::vector<Random> streams = [] {
    std::vector<Random> made;
    while (made.size() < 16'381) made.emplace_back(made.size());
    return made;
  }();
  return streams[(pool * 6263 + static_cast<std::uint64_t>(draw)) % streams.size()];
}

/// The draws from one law, shared by all the rounds that have it. Drawing until a move has come up
/// often enough estimates the logarithm of its chance without bias, which a fixed number cannot.
class DrawPool {
 public:
  DrawPool(std::size_t actions, std::uint64_t seed)
      : hits_(actions), plays_(actions), seed_(seed) {}

  void add(Action move, FloatRun& run, Count hits) {
    ++plays_[move];
    for (Count left = 40 * hits; left > 0 && hits_[move] < hits * plays_[move]; --left) {
      Random random = stream_of_draw(seed_, draws_++);
      run.draw(random);
      last_ = run.explore() > 0 && random.uniform() < run.explore() ? random.below(hits_.size())
                                                                    : run.choice();
      ++hits_[last_];
    }
  }

  void add_to(double& nats, double& variance) const {
    constexpr double never_drawn = 2;
    double visits = 0;
    for (Action action = 0; action < hits_.size(); ++action) {
      if (plays_[action] == 0) continue;
      const auto plays = static_cast<double>(plays_[action]);
      const Count hits = hits_[action] + (action == last_ ? 0 : 1);
      nats += plays * (digamma_of_count(draws_) - digamma_of_count(hits) +
                       (hits_[action] == 0 ? never_drawn : 0));
      variance += plays * plays / static_cast<double>(std::max(hits, plays_[action]));
      visits += plays;
    }
    variance -= visits * visits / static_cast<double>(draws_);
  }

 private:
  std::vector<Count> hits_;
  std::vector<Count> plays_;
  std::uint64_t seed_;
  Count draws_ = 0;
  Action last_ = 0;
};

/// By phase: the values that are not drawn, and that its draws depend on.
std::vector<std::vector<NodeId>> inputs_of_draws(const CompiledPolicy& policy) {
  std::vector<std::vector<NodeId>> inputs;
  for (const CompiledPhase& phase : policy.phases) {
    std::vector<NodeId>& ids = inputs.emplace_back();
    if (phase.explore) ids.push_back(*phase.explore);
    for (const NodeId id : policy.graph.closure({phase.value})) {
      const GraphNode& node = policy.graph[id];
      for (std::size_t i = 0; node.is_random && i < node.arity; ++i) {
        if (!policy.graph[node.operands.at(i)].is_random) ids.push_back(node.operands.at(i));
      }
    }
  }
  return inputs;
}

class LossMeter {
 public:
  LossMeter(const Mutant& candidate, const Terms& terms, LossGauge gauge)
      : candidate_(candidate),
        terms_(terms),
        gauge_(gauge),
        finder_({}, Random(0)),
        inputs_(inputs_of_draws(*candidate.policy)) {}

  void follow(const Episode& episode) {
    terms_.require_time();
    Rival rival(candidate_, episode.setup);
    last_played_.assign(episode.setup.actions, 0);
    for (const Round& round : episode.rounds) {
      rival.run.show(round.features);
      rival.run.advance();
      ++serial_;
      if (rival.run.memory().facts.rounds >= terms_.leniency.warm_start) weigh(rival, round.action);
      rival.run.record(round);
      last_played_[round.action] = rival.run.memory().facts.rounds;
    }
  }

  [[nodiscard]] LogLoss total() const {
    double nats = nats_;
    double variance = 0;
    for (const DrawPool& pool : pools_) pool.add_to(nats, variance);
    return {nats, std::sqrt(std::max(0.0, variance))};
  }

 private:
  void weigh(Rival& rival, Action move) {
    FloatRun& run = rival.run;
    MoveLaw& law = rival.next.forecast;
    if (!run.has_draws()) {
      finder_.forecast(rival);
    } else if (!find_whole_tie(run, law)) {
      const auto [place, is_new] = places_.try_emplace(key_of_law(run), pools_.size());
      if (is_new) pools_.emplace_back(run.setup().actions, serial_);
      return pools_[place->second].add(move, run, gauge_.hits);
    }
    TieMixture& ties = run.phase().rule == Rule::play ? turns_ : ties_;
    nats_ -= std::log(std::max(gauge_.least_chance, ties.chance_of(move, law, last_played_)));
  }

  /// Whether all actions share one draw, as they do where a pooling policy has one context.
  static bool find_whole_tie(FloatRun& run, MoveLaw& law) {
    if (run.setup().contexts > 1 || !run.policy().reads.contexts()) return false;
    Random random = stream_of_draw(0, 0);
    run.draw(random);
    const std::span<const double> values = run.values();
    if (std::ranges::count(values, values.front()) < std::ssize(values)) return false;
    law.span_range(ByAction(values.size(), 0), ByAction(values.size(), 1));
    return true;
  }

  std::uint64_t key_of_law(FloatRun& run) const {
    // The noise of a regression is no function of a few nodes.
    if (run.policy().ridge) return serial_;
    std::uint64_t key = run.setup().actions + (run.memory().phase << 32U);
    const Machine<double>& values = run.machine(Stage::rule);
    for (const NodeId id : inputs_[run.memory().phase]) {
      const Shape shape = run.policy().graph[id].shape;
      const std::size_t contexts = shape.per_context ? run.setup().contexts : 1;
      for (std::size_t cell = 0; cell < (shape.per_action ? run.setup().actions : 1) * contexts;
           ++cell) {
        key =
            (key ^ std::bit_cast<std::uint64_t>(values.at(id, cell / contexts, cell % contexts))) *
                0x9E3779B97F4A7C15U +
            1;
        key ^= key >> 32U;
      }
    }
    return key;
  }

  const Mutant& candidate_;
  const Terms& terms_;
  LossGauge gauge_;
  LawFinder finder_;
  std::vector<std::vector<NodeId>> inputs_;
  /// Code seldom takes turns in a `play` phase as it breaks other ties.
  TieMixture turns_;
  TieMixture ties_;
  std::vector<Count> last_played_;
  std::vector<DrawPool> pools_;
  std::unordered_map<std::uint64_t, std::size_t> places_;
  std::uint64_t serial_ = 0;
  double nats_ = 0;
};

}  // namespace

LogLoss log_loss_of(const Mutant& candidate, const Episodes& runs, const Terms& terms,
                    LossGauge gauge) {
  LossMeter meter(candidate, terms, gauge);
  for (const Episode& run : runs) meter.follow(run);
  return meter.total();
}

}  // namespace banditcheck

#include <banditcheck/checks/exact/evaluation.hpp>
#include <banditcheck/checks/exact/state_codec.hpp>
#include <banditcheck/checks/policies/filter.hpp>
#include <banditcheck/reference/policy.hpp>

#include <limits>

namespace banditcheck {
namespace {

using State = StateCodec::State;
/// After t rounds, each state's chance times the t-th power of the outcomes' common denominator.
using Layer = std::unordered_map<State, Integer>;

class Evaluator {
 public:
  Evaluator(const PolicySpec& policy, const Environment& environment, Count horizon,
            StateBudget& budget, const ExactOptions& options)
      : policy_(policy),
        environment_(environment),
        horizon_(horizon),
        budget_(budget),
        options_(options),
        codec_(policy, environment, options.wants_law),
        schedule_(policy, environment.actions(), horizon),
        widths_(policy, environment.actions(), environment.contexts(), horizon),
        history_(environment.actions(), environment.contexts()),
        rounded_(history_) {
    list_outcomes();
    result_.pulls.resize(environment.actions());
  }

  ExactResult evaluate() {
    Layer layer{{codec_.opening(schedule_.opening()), 1}};
    for (; history_.rounds < horizon_; ++history_.rounds) {
      layer = play_round(std::move(layer));
      scale_ *= denominator_;
      budget_.end_round(history_.rounds + 1, horizon_);
    }
    finish(layer);
    return std::move(result_);
  }

  // The signs that `Schedule` asks for, about the state in hand.
  [[nodiscard]] bool keeps_guess() const { return position().keeps_guess(); }
  void replace_guess() { codec_.set_guess(state_, history_.frequencies()); }
  bool test_passes() { return filter().test_passes(no_leeway_); }

 private:
  struct Branching {
    Context context;
    SumTable::Id reward;
    Rational chance;
    Integer weight = 0;
  };

  void list_outcomes() {
    outcomes_.resize(environment_.actions());
    for (Action a = 0; a < outcomes_.size(); ++a) {
      for (Context z = 0; z < environment_.contexts(); ++z) {
        if (environment_.marginals()[a][z].sign() == 0) continue;
        for (const auto& [value, probability] : environment_.rewards()[a][z].atoms()) {
          outcomes_[a].push_back(
              {z, codec_.reward_id(value), environment_.marginals()[a][z] * probability});
          denominator_ = lcm(denominator_, outcomes_[a].back().chance.denominator());
          budget_.spend(bytes_of(denominator_));
        }
      }
    }
    for (auto& list : outcomes_) {
      for (Branching& outcome : list) {
        outcome.weight = (outcome.chance * denominator_).numerator();
        budget_.spend(bytes_of(outcome.weight));
      }
    }
  }

  static double bytes_of(const Integer& number) {
    return static_cast<double>(sizeof(mp_limb_t) * mpz_size(number.get_mpz_t()));
  }

  [[nodiscard]] Position position() const {
    return {policy_, horizon_, codec_.guess(state_).exact, history_};
  }

  Filter filter() {
    if (!std::exchange(is_scored_, true)) {
      rounded_.rounds = history_.rounds;
      std::ranges::transform(history_.actions, rounded_.actions.begin(), RoundedHistory::Cell::of);
      std::ranges::transform(history_.contexts, rounded_.contexts.begin(),
                             RoundedHistory::Cell::of);
      scores_.compute(widths_, codec_.guess(state_).groups, rounded_);
    }
    return {scores_, position()};
  }

  /// Returns whether the run goes on from this state.
  bool take_up(const State& state, const Integer& mass) {
    state_ = state;
    is_scored_ = false;
    codec_.unpack(state_, history_);
    if (!options_.stops || !options_.stops(history_)) return true;
    result_.stop_chance += Rational(mass, scale_);
    return false;
  }

  Action choose() {
    const Phase phase = schedule_.advance(StateCodec::phase(state_), history_.rounds, *this);
    codec_.set_phase(state_, phase);
    if (phase == Phase::fixed) return policy_.action;
    if (is_exploring(phase)) return static_cast<Action>(history_.rounds) % environment_.actions();
    return filter().first_maximiser(phase);
  }

  Layer play_round(Layer layer) {
    constexpr double node_bytes = 100;
    Layer next(layer.size());
    std::map<Action, Integer> played;
    State successor;
    for (auto entry = layer.begin(); entry != layer.end(); entry = layer.erase(entry)) {
      const auto& [state, mass] = *entry;
      if (!take_up(state, mass)) continue;
      const Action action = choose();
      played[action] += mass;
      for (const Branching& outcome : outcomes_[action]) {
        successor = state_;
        codec_.record(successor, action, outcome.context, outcome.reward);
        const auto [place, is_new] = next.try_emplace(successor);
        mpz_addmul(place->second.get_mpz_t(), mass.get_mpz_t(), outcome.weight.get_mpz_t());
        if (!is_new) continue;
        const double counted = std::exchange(table_bytes_, codec_.bytes());
        budget_.spend(node_bytes + 4 * static_cast<double>(successor.size()) +
                      bytes_of(place->second) + table_bytes_ - counted);
      }
    }
    for (const auto& [action, mass] : played) result_.pulls[action] += Rational(mass, scale_);
    return next;
  }

  void finish(const Layer& layer) {
    Integer switched;
    std::map<Rational, Integer> law;
    for (const auto& [state, mass] : layer) {
      if (!take_up(state, mass)) continue;
      if (policy_.is_adaptive() && StateCodec::phase(state) == Phase::per_action) switched += mass;
      if (options_.wants_law) law[codec_.regret(state)] += mass;
    }
    result_.switch_chance = {switched, scale_};
    for (const auto& [regret, mass] : law) result_.law[regret] = {mass, scale_};
    const Row gaps = environment_.gaps();
    for (Action a = 0; a < gaps.size(); ++a) result_.regret += result_.pulls[a] * gaps[a];
  }

  const PolicySpec& policy_;
  const Environment& environment_;
  Count horizon_;
  StateBudget& budget_;
  const ExactOptions& options_;
  StateCodec codec_;
  Schedule schedule_;
  Widths widths_;
  Leeway no_leeway_;
  std::vector<std::vector<Branching>> outcomes_;
  Integer denominator_ = 1;
  Integer scale_ = 1;
  double table_bytes_ = codec_.bytes();

  State state_;
  History history_;
  RoundedHistory rounded_;
  Scores scores_;
  bool is_scored_ = false;
  ExactResult result_;
};

}  // namespace

ExactResult evaluate_exactly(const PolicySpec& policy, const Environment& environment,
                             Count horizon, StateBudget& budget, const ExactOptions& options) {
  require_playable(policy, environment.guess(), horizon);
  if (horizon > std::numeric_limits<std::int32_t>::max()) {
    throw BudgetSpent("a horizon this long has more states than any budget");
  }
  return Evaluator(policy, environment, horizon, budget, options).evaluate();
}

}  // namespace banditcheck

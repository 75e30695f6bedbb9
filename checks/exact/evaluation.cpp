#include <banditcheck/checks/exact/evaluation.hpp>
#include <banditcheck/checks/exact/state_space.hpp>
#include <banditcheck/checks/policies/no_value.hpp>
#include <banditcheck/checks/text/errors.hpp>

#include <limits>

namespace banditcheck {
namespace {

using State = StateSpace::State;
/// After t rounds, each state's chance times the t-th power of the outcomes' common denominator.
using Layer = std::unordered_map<State, Integer>;

class Evaluator {
 public:
  Evaluator(StateSpace& space, const Environment& environment, Count horizon, StateBudget& budget,
            const ExactOptions& options)
      : space_(space),
        environment_(environment),
        horizon_(horizon),
        budget_(budget),
        options_(options) {
    list_outcomes();
    result_.pulls.resize(environment.actions());
  }

  ExactResult evaluate() {
    Layer layer{{space_.opening(), 1}};
    for (; rounds_ < horizon_; ++rounds_) {
      layer = play_round(std::move(layer));
      scale_ *= denominator_;
      budget_.end_round(rounds_ + 1, horizon_);
    }
    finish(layer);
    result_.open_ties = space_.run().open_ties();
    result_.has_rounded_state = space_.run().has_rounded_state();
    return std::move(result_);
  }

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
              {z, space_.reward_id(value), environment_.marginals()[a][z] * probability});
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

  /// Returns whether the run goes on from this state.
  bool take_up(const State& state, const Integer& mass) {
    if (!options_.stops || !options_.stops(space_.history_of(state, rounds_))) return true;
    result_.stop_chance += Rational(mass, scale_);
    return false;
  }

  Layer play_round(Layer layer) {
    constexpr double node_bytes = 100;
    Layer next(layer.size());
    std::map<Action, Integer> played;
    State successor;
    for (auto entry = layer.begin(); entry != layer.end(); entry = layer.erase(entry)) {
      const auto& [state, mass] = *entry;
      if (!take_up(state, mass)) continue;
      const Action action = space_.choose(state, rounds_);
      played[action] += mass;
      for (const Branching& outcome : outcomes_[action]) {
        space_.find_successor(action, outcome.context, outcome.reward, successor);
        const auto [place, is_new] = next.try_emplace(successor);
        mpz_addmul(place->second.get_mpz_t(), mass.get_mpz_t(), outcome.weight.get_mpz_t());
        if (!is_new) continue;
        const double counted = std::exchange(table_bytes_, space_.bytes());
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
      if (space_.has_switched(state)) switched += mass;
      if (options_.wants_law) law[space_.regret(state)] += mass;
    }
    result_.switch_chance = {switched, scale_};
    for (const auto& [regret, mass] : law) result_.law[regret] = {mass, scale_};
    const Row gaps = environment_.gaps();
    for (Action a = 0; a < gaps.size(); ++a) result_.regret += result_.pulls[a] * gaps[a];
  }

  StateSpace& space_;
  const Environment& environment_;
  Count horizon_;
  StateBudget& budget_;
  const ExactOptions& options_;

  std::vector<std::vector<Branching>> outcomes_;
  Integer denominator_ = 1;
  Integer scale_ = 1;
  double table_bytes_ = space_.bytes();

  Count rounds_ = 0;
  ExactResult result_;
};

}  // namespace

ExactResult evaluate_exactly(const PolicyFile& policy, const Environment& environment,
                             Count horizon, StateBudget& budget, const ExactOptions& options) {
  if (policy->is_random) {
    refuse(
        "{} is randomised, and `exact` follows one move from each history; measure its regret with "
        "`simulate`",
        policy->name);
  }
  require_no_given_features(*policy);
  if (policy->window)
    refuse(
        "{} has a `window`, and `exact` does not follow the order of outcomes; measure the regret "
        "with `simulate`",
        policy->name);
  StateSpace space(policy, environment, horizon, options.wants_law);
  if (horizon > std::numeric_limits<std::int32_t>::max()) {
    throw BudgetSpent("a horizon this long has more states than any budget");
  }
  return Evaluator(space, environment, horizon, budget, options).evaluate();
}

}  // namespace banditcheck

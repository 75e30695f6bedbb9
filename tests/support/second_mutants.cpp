#include "support/second_mutants.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <random>

namespace banditcheck {
namespace {

using Vector = std::vector<double>;

class QuirkyAgent final : public Agent {
 public:
  explicit QuirkyAgent(SecondMutant mutant) : mutant_(std::move(mutant)) {}

  void start(const RunSetup& setup) override {
    k_ = setup.actions;
    z_ = setup.contexts;
    horizon_ = static_cast<double>(setup.horizon);
    guess_ = setup.marginals;
    if (!is("log cached across runs") || log_ == 0) log_ = std::log(horizon_);
    if (is("log of T minus one")) log_ = std::log(std::max(1.0, horizon_ - 1));
    if (is("horizon capped at 65535")) log_ = std::log(std::min(horizon_, 65535.0));
    if (is("constant 1.001")) log_ *= 1.001;
    pulls_ = paid_ = Vector(k_);
    seen_ = earned_ = Vector(z_);
    joint_.assign(k_, Vector(z_));
    if (!is("switch survives start")) cautious_ = false;
    rounds_ = failures_ = 0;
    smooth_guess();
    plan();
  }

  Action choose() override {
    if (rounds_ < plan_.size()) return plan_[rounds_];
    if (mutant_.policy == "hac-ucb" && !cautious_) run_test();
    Vector index(k_);
    for (Action a = 0; a < k_; ++a) {
      index[a] = mutant_.policy == "ucb" || cautious_ ? own_index(a) : pooled_index(a);
      if (is("indices to four decimals")) index[a] = std::round(index[a] * 1e4);
      if (is("indices clipped at one")) index[a] = std::min(index[a], 1.0);
      if (is("noise of 1e-12")) index[a] += 1e-12 * std::generate_canonical<double, 53>(random_);
    }
    if (is("only 16 actions")) index.resize(std::min<std::size_t>(k_, 16));
    const double top = std::ranges::max(index);
    if (is("sticks within 1e-3") && last_ < k_ && index[last_] > top - 1e-3) return last_;
    std::vector<Action> best;
    for (Action a = 0; a < index.size(); ++a) {
      if (index[a] == top) best.push_back(a);
    }
    if (is("random ties")) return best[random_() % best.size()];
    return is("last maximiser") ? best.back() : best.front();
  }

  void observe(Action action, Context context, double reward) override {
    if (is("rewards rounded")) reward = std::round(reward);
    if (is("rewards to two decimals")) reward = std::round(reward * 100) / 100;
    const bool counts =
        !is("second step unlearnt") || rounds_ < first_ * k_ || rounds_ >= plan_.size();
    if (counts) {
      tally(pulls_[action], paid_[action], reward);
      tally(seen_[context], earned_[context], reward);
    }
    joint_[action][context] += 1;
    last_ = action;
    if (++rounds_ == first_ * k_) reconsider_guess();
  }

 private:
  [[nodiscard]] bool is(std::string_view quirk) const { return mutant_.quirk == quirk; }

  void tally(double& count, double& sum, double reward) const {
    if (is("count stops at 1000") && count == 1000) {
      sum += reward - sum / count;
      return;
    }
    count = is("16-bit counts") ? std::fmod(count + 1, 65536) : count + 1;
    sum = (is("slight discount") ? 0.99999 : 1) * sum + reward;
  }

  void smooth_guess() {
    for (Vector& row : guess_) {
      for (double& weight : row) {
        if (is("tiny marginals dropped") && weight < 1e-3) weight = 0;
        if (is("marginals floored at 1e-4")) weight = std::max(weight, 1e-4);
      }
    }
  }

  void plan() {
    plan_.clear();
    first_ = 0;
    if (mutant_.policy != "hac-ucb") return;
    const double root =
        is("integer root of T") ? std::floor(std::sqrt(horizon_)) : std::sqrt(horizon_);
    const double unit = root / static_cast<double>(k_);
    const auto second = static_cast<std::size_t>(std::ceil(unit));
    first_ =
        is("four times the ceiling") ? 4 * second : static_cast<std::size_t>(std::ceil(4 * unit));
    const std::size_t total = is("one ceiling for both steps")
                                  ? static_cast<std::size_t>(std::ceil(5 * unit))
                                  : first_ + second;
    for (const std::size_t each : {first_, total - first_}) {
      const auto begin = std::ssize(plan_);
      for (std::size_t i = 0; i < each * k_; ++i)
        plan_.push_back(is("explores in blocks") ? i / each : i % k_);
      if (is("explores in random order")) std::shuffle(plan_.begin() + begin, plan_.end(), random_);
    }
    if (is("one exploration round short")) plan_.pop_back();
  }

  [[nodiscard]] double slack() const {
    const auto k = static_cast<double>(k_);
    const auto z = static_cast<double>(z_);
    const double size =
        is("slack with K plus Z") ? k + z : k * (is("slack with K squared") ? k : z);
    return (is("slack one percent large") ? 1.01 : 1) *
           std::sqrt(size * log_ / std::sqrt(horizon_));
  }

  void reconsider_guess() {
    std::vector<Vector> observed = joint_;
    Vector distances(k_);
    const double prior = is("smoothed frequencies") ? 1 : 0;
    for (Action a = 0; a < k_; ++a) {
      for (Context z = 0; z < z_; ++z) {
        observed[a][z] = (joint_[a][z] + prior) /
                         (static_cast<double>(first_) + prior * static_cast<double>(z_));
        distances[a] += std::abs(observed[a][z] - guess_[a][z]);
      }
    }
    double distance = std::ranges::max(distances);
    if (is("distances summed")) distance = std::reduce(distances.begin(), distances.end());
    if (is("last action's distance")) distance = distances.back();
    if (is("strict comparisons") ? distance >= 2 * slack() : distance > 2 * slack())
      guess_ = observed;
  }

  [[nodiscard]] double width(double count) const {
    const bool follows_round = is("round clock after the switch") && cautious_;
    const double log = follows_round ? std::log(static_cast<double>(rounds_ + 1)) : log_;
    return std::sqrt(log / (is("width with n plus one") ? count + 1 : std::max(1.0, count)));
  }
  [[nodiscard]] double own_index(Action a) const {
    return paid_[a] / std::max(1.0, pulls_[a]) + width(pulls_[a]);
  }
  [[nodiscard]] double pooled_width(Action a) const {
    double sum = 0;
    const double exponent = is("widths pooled in squares") ? 2 : 1;
    for (Context z = 0; z < z_; ++z) sum += guess_[a][z] * std::pow(width(seen_[z]), exponent);
    return std::pow(sum, 1 / exponent);
  }
  [[nodiscard]] double pooled_index(Action a) const {
    double sum = pooled_width(a);
    for (Context z = 0; z < z_; ++z) {
      sum += guess_[a][z] * (seen_[z] == 0 && is("unseen mean one half")
                                 ? 0.5
                                 : earned_[z] / std::max(1.0, seen_[z]));
    }
    return sum;
  }

  [[nodiscard]] bool passes(Action a) const {
    const double gap = own_index(a) - pooled_index(a);
    double below = 2 * pooled_width(a) + slack() + (is("lower threshold 1e-4 loose") ? 1e-4 : 0);
    const double above =
        2 * width(pulls_[a]) + slack() - (is("upper threshold 1e-4 tight") ? 1e-4 : 0);
    if (is("symmetric test")) below = above;
    return is("strict comparisons") ? -below < gap && gap < above : -below <= gap && gap <= above;
  }

  void run_test() {
    if (is("tests every tenth round") && rounds_ % 10 != 0) return;
    bool fails = false;
    for (Action a = 0; a < k_; ++a) {
      if (is("tests the last played") && a != last_) continue;
      if (is("test skips action zero") && a == 0) continue;
      fails = !passes(a) || (fails && !is("last action's result wins"));
    }
    failures_ += fails ? 1 : 0;
    cautious_ = failures_ >= (is("needs two failures") ? 2 : 1);
  }

  SecondMutant mutant_;
  std::mt19937_64 random_{7};
  std::size_t k_ = 0;
  std::size_t z_ = 0;
  std::size_t first_ = 0;
  std::size_t rounds_ = 0;
  std::size_t failures_ = 0;
  Action last_ = 0;
  double horizon_ = 0;
  double log_ = 0;
  bool cautious_ = false;
  std::vector<Vector> guess_;
  std::vector<Vector> joint_;
  Vector pulls_;
  Vector paid_;
  Vector seen_;
  Vector earned_;
  std::vector<Action> plan_;
};

void add(std::vector<SecondMutant>& list, const std::string& policy,
         std::initializer_list<const char*> quirks) {
  for (const char* quirk : quirks) list.push_back({policy, quirk});
}

}  // namespace

std::vector<SecondMutant> second_mutants() {
  std::vector<SecondMutant> list;
  for (const char* policy : {"ucb", "c-ucb"}) {
    add(list, policy,
        {"log cached across runs", "log of T minus one", "horizon capped at 65535",
         "constant 1.001", "indices to four decimals", "indices clipped at one", "only 16 actions",
         "sticks within 1e-3", "rewards rounded", "rewards to two decimals", "count stops at 1000",
         "slight discount", "width with n plus one"});
  }
  add(list, "ucb", {"16-bit counts"});
  add(list, "c-ucb",
      {"tiny marginals dropped", "marginals floored at 1e-4", "widths pooled in squares",
       "unseen mean one half"});
  add(list, "hac-ucb",
      {"switch survives start",
       "second step unlearnt",
       "integer root of T",
       "four times the ceiling",
       "one ceiling for both steps",
       "one exploration round short",
       "slack with K plus Z",
       "slack with K squared",
       "slack one percent large",
       "smoothed frequencies",
       "distances summed",
       "last action's distance",
       "round clock after the switch",
       "lower threshold 1e-4 loose",
       "upper threshold 1e-4 tight",
       "symmetric test",
       "tests every tenth round",
       "tests the last played",
       "test skips action zero",
       "last action's result wins",
       "needs two failures"});
  return list;
}

std::vector<SecondMutant> legal_variants() {
  std::vector<SecondMutant> list;
  for (const char* policy : {"ucb", "c-ucb", "hac-ucb"}) {
    add(list, policy, {"last maximiser", "random ties", "noise of 1e-12"});
  }
  add(list, "hac-ucb", {"explores in blocks", "explores in random order", "strict comparisons"});
  return list;
}

std::unique_ptr<Agent> make_agent(const SecondMutant& mutant) {
  return std::make_unique<QuirkyAgent>(mutant);
}

}  // namespace banditcheck

#pragma once

// Checks for a policy written as a C++ class. A name that cannot be read, or an option out of
// range, throws `std::invalid_argument`.

#include <banditcheck/checks/conformance/domain.hpp>
#include <banditcheck/checks/simulation/agent.hpp>

#include <concepts>
#include <string>

namespace banditcheck {

/// The features of a round: a row for each action.
using Features = std::vector<std::vector<double>>;

template <class Candidate>
concept ChoosesByFeatures = requires(Candidate policy, const Features& features) {
  { policy.choose(features) } -> std::convertible_to<Action>;
};
template <class Candidate>
concept ChoosesPlainly = requires(Candidate policy) {
  { policy.choose() } -> std::convertible_to<Action>;
};
template <class Candidate>
concept LearnsLessons = requires(Candidate policy, const Lesson& lesson) { policy.learn(lesson); };
template <class Candidate>
concept ObservesFeatures = requires(Candidate policy, Action action, Context context, double reward,
                                    const std::vector<double>& features) {
  policy.observe(action, context, reward, features);
};
template <class Candidate>
concept ObservesPlainly = requires(Candidate policy, Action action, Context context,
                                   double reward) { policy.observe(action, context, reward); };

/// A class that is built anew for each run, and then chooses and observes. One that must know which
/// move an outcome belongs to has `learn` in place of `observe`. A randomised one may add
/// `stated_chances()`, as `Agent` has it.
template <class Candidate>
concept BanditPolicy =
    std::constructible_from<Candidate, const RunSetup&> &&
    (ChoosesPlainly<Candidate> || ChoosesByFeatures<Candidate>) &&
    (ObservesPlainly<Candidate> || ObservesFeatures<Candidate> || LearnsLessons<Candidate>);

template <BanditPolicy Candidate>
AgentFactory factory_of() {
  class Adapter final : public Agent {
   public:
    void start(const RunSetup& setup) override {
      policy_ = std::make_unique<Candidate>(setup);
      features_.assign(setup.actions, {});
      has_features_ = setup.features > 0;
    }
    void show(const FeatureRows& features) override {
      for (Action action = 0; action < features_.size(); ++action)
        features_[action].assign(features.of(action).begin(), features.of(action).end());
    }
    Action choose() override {
      if constexpr (!ChoosesByFeatures<Candidate>) {
        return static_cast<Action>(policy_->choose());
      } else if constexpr (ChoosesPlainly<Candidate>) {
        return static_cast<Action>(has_features_ ? policy_->choose(features_) : policy_->choose());
      } else {
        return static_cast<Action>(policy_->choose(features_));
      }
    }
    void observe(Action action, Context context, double reward) override {
      learn({0, action, context, reward});
    }
    void learn(const Lesson& lesson) override {
      const auto [round, action, context, reward, features] = lesson;
      if constexpr (ObservesPlainly<Candidate>) {
        if (!ObservesFeatures<Candidate> || !has_features_)
          return static_cast<void>(policy_->observe(action, context, reward));
      }
      if constexpr (ObservesFeatures<Candidate>) {
        policy_->observe(action, context, reward, std::vector(features.begin(), features.end()));
      } else if constexpr (!ObservesPlainly<Candidate>) {
        policy_->learn(lesson);
      }
    }

    StatedChances stated_chances() override {
      if constexpr (requires {
                      { policy_->stated_chances() } -> std::convertible_to<StatedChances>;
                    })
        return policy_->stated_chances();
      return {};
    }

   private:
    std::unique_ptr<Candidate> policy_;
    Features features_;
    bool has_features_ = false;
  };
  return [] { return std::make_unique<Adapter>(); };
}

struct CheckResult {
  bool passed;
  /// What the command line would have printed.
  std::string report;
};

/// As the flags of `conform`.
struct ConformOptions {
  Domain domain = {};
  double tolerance = 1e-9;
  bool ties_first = false;
  Count warm_start = 0;
  std::uint64_t seed = 1;
  double alpha = 1e-6;
  Count batch = 1;
  std::optional<Range> delay = {};
};

/// Passes if `conform` would say `conforms`. `policy` is a name such as "ucb:scale=2", or a
/// policy file such as "mine.json:scale=2".
CheckResult check_conformance(const AgentFactory& make_agent, const std::string& policy,
                              const ConformOptions& options = {});

struct Outcome {
  Context context;
  double reward;
  /// So many further moves are made before it comes. The options must then have a `delay`.
  Count delay = 0;
  /// Those shown before its move, for a policy that is given some.
  Features features = {};
};

/// Passes if every move is legal when the rounds have these outcomes, whatever is played, and some
/// move comes after the warm start. Each row of the setup's marginals must sum to exactly 1.
CheckResult check_moves(const AgentFactory& make_agent, const std::string& policy,
                        const RunSetup& setup, const std::vector<Outcome>& outcomes,
                        const ConformOptions& options = {});

struct RegretOptions {
  double alpha = 1e-6;
  std::uint64_t seed = 1;
  Count max_runs = 100'000;
  /// Skips the test that runs are independent, for a class that cannot play in a fork.
  bool assume_independent = false;
};

/// Passes only if the bound is `supported`; a vacuous one fails. `environment` is a name or a file.
/// Runs must be independent: no tally may outlive one, as in a static member. That is tested in
/// forks of this process.
CheckResult check_regret_at_most(const AgentFactory& make_agent, const std::string& environment,
                                 Count horizon, double bound, const RegretOptions& options = {});

}  // namespace banditcheck

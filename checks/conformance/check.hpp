#pragma once

// Checks for a policy written as a C++ class. A name that cannot be read, or an option out of
// range, throws `std::invalid_argument`.

#include <banditcheck/checks/conformance/domain.hpp>
#include <banditcheck/checks/simulation/agent.hpp>

#include <concepts>
#include <string>

namespace banditcheck {

/// A class that is built anew for each run, and then chooses and observes in turn. A randomised one
/// may add `stated_chances()`, as `Agent` has it.
template <class Candidate>
concept BanditPolicy = std::constructible_from<Candidate, const RunSetup&> &&
                       requires(Candidate policy, Action action, Context context, double reward) {
                         { policy.choose() } -> std::convertible_to<Action>;
                         policy.observe(action, context, reward);
                       };

template <BanditPolicy Candidate>
AgentFactory factory_of() {
  class Adapter final : public Agent {
   public:
    void start(const RunSetup& setup) override { policy_ = std::make_unique<Candidate>(setup); }
    Action choose() override { return static_cast<Action>(policy_->choose()); }
    void observe(Action action, Context context, double reward) override {
      policy_->observe(action, context, reward);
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
};

/// Passes if `conform` would say `conforms`. `policy` is a name such as "ucb:scale=2", or a
/// policy file such as "mine.json:scale=2".
CheckResult check_conformance(const AgentFactory& make_agent, const std::string& policy,
                              const ConformOptions& options = {});

struct Outcome {
  Context context;
  double reward;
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

#pragma once

#include <banditcheck/checks/simulation/agent.hpp>
#include <banditcheck/reference/rules.hpp>

#include "support/flaws.hpp"

namespace banditcheck {

/// One of the paper's policies in plain doubles, with the given flaws. It shares no code with the
/// files or their mutants.
class FlawedPolicy final : public Agent {
 public:
  FlawedPolicy(PolicySpec policy, const Flaws& flaws);

  void start(const RunSetup& setup) override;
  Action choose() override;
  void observe(Action action, Context context, double reward) override;

 private:
  struct Arm {
    double count = 0;
    double sum = 0;
    double running_mean = 0;
    double last_round = 0;
  };

  [[nodiscard]] bool has(Flaws::Slip slip) const { return flaws_.slip == slip; }
  void plan_exploration();
  void tally(Arm& arm, double reward) const;
  [[nodiscard]] double mean(const Arm& arm) const;
  [[nodiscard]] double width(const Arm& arm) const;
  [[nodiscard]] Estimate<double> estimate(const Arm& arm) const;
  [[nodiscard]] Estimate<double> pooled(const std::vector<std::vector<double>>& guess,
                                        Action action) const;
  [[nodiscard]] double read(const std::vector<std::vector<double>>& guess, Action action,
                            Context z) const;
  [[nodiscard]] double imbalance_bonus(Action action) const;
  void check_guess();
  [[nodiscard]] bool test_fails() const;
  [[nodiscard]] bool plays_own_indices();
  void score(bool by_own_indices);
  [[nodiscard]] Action leader() const;

  PolicySpec policy_;
  Flaws flaws_;
  double scale_;
  RunSetup setup_;
  std::vector<std::vector<double>> guess_;
  std::vector<std::vector<double>> visits_;
  std::vector<double> pulls_;
  std::vector<Arm> actions_;
  std::vector<Arm> contexts_;
  std::vector<Estimate<double>> context_estimates_;
  std::vector<double> indices_;
  double round_ = 1;
  double first_end_ = 0;
  double second_end_ = 0;
  double slack_ = 0;
  bool has_switched_ = false;
};

}  // namespace banditcheck

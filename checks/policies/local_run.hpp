#pragma once

#include <array>
#include <banditcheck/checks/formula/doubles.hpp>
#include <banditcheck/checks/policies/float_run.hpp>
#include <span>
#include <vector>

namespace banditcheck {

/// Takes over from a `FloatRun` in a last phase where a round changes only the played action's
/// value, as in ε-greedy, softmax and EXP3. It gives the same numbers, and computes no others.
class LocalRun {
 public:
  [[nodiscard]] static bool can_follow(const CompiledPolicy& policy);
  /// The run must be in its last phase, and all its formulas must have values.
  explicit LocalRun(FloatRun& run);

  /// Refuses a round after which a formula has no value, or the weights give no law. It must then
  /// be given up: a `FloatRun` that resumes from `memory` and records the round will say why.
  bool record(Action action, double reward);

  [[nodiscard]] Action choice() const { return leader_; }
  [[nodiscard]] double explore() const { return explore_; }
  [[nodiscard]] std::span<const double> chances() const { return chances_; }
  [[nodiscard]] const FloatRun::Memory& memory() const { return memory_; }

 private:
  /// Some formulas, for one action. Their values are in `values_`.
  struct Program {
    struct Step {
      Op op;
      std::array<NodeId, 3> operands;
      NodeId result;
    };
    std::vector<std::pair<const GraphNode*, NodeId>> inputs;
    std::vector<Step> steps;
  };

  Program translate(const std::vector<NodeId>& roots, const Machine<double>& constants);
  void compute(const Program& program, Action action, double reward);
  void find_leader();
  bool reweigh(Action action);
  bool rescore(Action action);

  const CompiledPolicy& policy_;
  const CompiledPhase& phase_;
  FloatRun::Memory memory_;
  double explore_;
  NodeId score_;
  /// By node.
  std::vector<double> values_;
  /// By slot: the state that the last round replaced.
  std::vector<double> replaced_;
  Program rule_;
  Program updates_;

  /// By action: the index, the weight or the weight's exponent.
  std::vector<double> scores_;
  Action leader_ = 0;
  /// No other action's score is above this.
  double runner_up_ = 0;
  double shift_ = undefined;
  std::vector<double> weights_;
  std::vector<double> chances_;
};

}  // namespace banditcheck

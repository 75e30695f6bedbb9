#pragma once

#include <banditcheck/checks/simulation/agent.hpp>

#include <memory>
#include <utility>
#include <vector>

#include "support/generated/circuit.hpp"
#include "support/generated/dice.hpp"
#include "support/generated/fault.hpp"
#include "support/generated/policy_run.hpp"
#include "support/generated/style.hpp"

namespace banditcheck::generated {

/// All that decides how an interpreter plays.
struct Program {
  std::shared_ptr<const Circuit> circuit;
  Style style;
  Count batch = 1;
  Fault fault = Fault::kNone;
  /// Where a formula has no value, plays action 0 rather than failing. A planted bug should be
  /// caught by its moves and not by a crash.
  bool plays_on = false;
};

Program make_program(const Definition& definition, const Style& style, Count batch);

/// What the rule of a phase comes to in one round.
struct Law {
  /// Under `play` and `maximise`, the highest are the moves of the rule.
  std::vector<double> scores;
  double explore = 0;
  std::vector<double> chances;
};

/// Plays a policy in doubles, a round at a time.
class Interpreter : public Agent {
 public:
  explicit Interpreter(Program program) : program_(std::move(program)) {}

  void start(const RunSetup& setup) override;
  Action choose() override;
  void observe(Action action, Context context, double reward) override;
  StatedChances stated_chances() override;
  void show(const FeatureRows& rows) override { run_->show(rows); }
  void learn(const Lesson& lesson) override { run_->tell(lesson); }

  /// The steps of `choose`. Each is false if a formula has no value, and each `find_law` draws
  /// anew.
  bool settle_phase() { return run_->settle_phase(); }
  bool find_law();
  Action draw_move() { return dice_.follow(law_.chances); }
  void make_move(Action action);

  [[nodiscard]] const Law& law() const { return law_; }
  [[nodiscard]] Rule rule() const { return run_->phase().rule; }
  [[nodiscard]] bool draws() const { return program_.circuit->gates[run_->phase().score].random; }

 private:
  bool find_scores();
  void keep_stale_scores();
  void spoil_search_for_best();
  bool share_by_weight();
  void share_among_best();
  void mix_in_exploration();

  Program program_;
  Dice dice_{0};
  std::unique_ptr<PolicyRun> run_;
  Law law_;
  Action move_ = 0;
  const PhaseWires* stale_phase_ = nullptr;
  std::vector<double> stale_scores_;
};

}  // namespace banditcheck::generated

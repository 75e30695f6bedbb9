#pragma once

#include <banditcheck/checks/conformance/mutants/derived.hpp>

namespace banditcheck {

/// Plays a deterministic mutant, or a definition, and takes the first of ties. It passes over an
/// index that has no value, as careless code does.
class MutantAgent final : public Agent {
 public:
  explicit MutantAgent(DerivedMutant mutant) : mutant_(std::move(mutant)) {}

  void start(const RunSetup& setup) override {
    run_ = std::make_unique<FloatRun>(mutant_.start(setup));
  }
  Action choose() override {
    run_->advance();
    return run_->choice();
  }
  void observe(Action action, Context context, double reward) override {
    run_->record(action, context, reward);
  }

 private:
  DerivedMutant mutant_;
  std::unique_ptr<FloatRun> run_;
};

}  // namespace banditcheck

#include <banditcheck/checks/conformance/mutants/mutant.hpp>

#include <banditcheck/checks/numeric/draw_action.hpp>

namespace banditcheck {

namespace {

/// As after 50 plays of the first action.
Regressions worn(Regressions regressions) {
  const SharedFeatures own = regressions.features();
  regressions.show(std::make_shared<const FeatureRows>(own->size, std::vector(own->size, 0.5)));
  regressions.add(0, 10, 50);
  regressions.show(own);
  return regressions;
}

}  // namespace

FloatRun Mutant::start(RunSetup setup, std::vector<Pin> pins) const {
  if (slip == Slip::transposed_marginals) {
    const auto given = setup.marginals;
    for (std::size_t cell = 0; cell < setup.actions * setup.contexts; ++cell) {
      setup.marginals[cell % setup.actions][cell / setup.actions] =
          given[cell / setup.contexts][cell % setup.contexts];
    }
  }
  FloatRun run(policy, std::move(setup), std::move(pins));
  if (slip == Slip::no_reset) {
    FloatRun::Memory leftover = run.memory();
    if (policy->ridge) leftover.facts.regressions = worn(leftover.facts.regressions);
    leftover.facts.actions.front() =
        leftover.facts.contexts.front() = {.count = 50, .total = 10, .mean = 0.2, .variance = 0.16};
    run.resume(leftover);
  }
  return run;
}

bool leaves_to_chance(const FloatRun& run) {
  return run.phase().rule == Rule::weights || run.phase().explore || run.has_draws();
}

void MutantAgent::start(const RunSetup& setup) {
  run_ = std::make_unique<FloatRun>(mutant_.start(setup));
  random_ = Random(setup.seed);
  features_ = {};
  unlearned_.clear();
}

void MutantAgent::show(const FeatureRows& features) {
  features_ = std::make_shared<const FeatureRows>(features);
  run_->show(features_);
}

Action MutantAgent::choose() {
  const Action action = move();
  if (mutant_.policy->lateness().delay) {
    const Count round = run_->memory().facts.rounds + 1;
    unlearned_.emplace(round, run_->note_move({action, 0, 0, 0, features_}));
  }
  return action;
}

void MutantAgent::learn(const Lesson& lesson) {
  if (!mutant_.policy->lateness().delay)
    return observe(lesson.action, lesson.context, lesson.reward);
  FloatRun::Unlearned move = std::move(unlearned_.extract(lesson.round).mapped());
  move.round.context = lesson.context;
  move.round.reward = lesson.reward;
  run_->tally_late(lesson.round, std::move(move));
  run_->assign(Stage::updates);
}

Action MutantAgent::move() {
  run_->advance();
  if (run_->phase().rule == Rule::weights) return draw_action(run_->chances(), random_);
  if (run_->has_draws()) run_->draw(random_);
  const bool explores = run_->phase().explore && random_.uniform() < run_->explore();
  return explores ? random_.below(run_->setup().actions)
                  : habitual_move(*run_, habits_.takes_last, habits_.takes_turns_in(*run_));
}

void MutantTally::add(const Mutant& mutant, bool survives, bool was_excluded) {
  ++derived;
  if (survives) {
    survivors.push_back(mutant.description());
  } else if (was_excluded) {
    ++excluded;
  } else {
    ++(mutant.differs_only_at_ties ? set_aside_by_rule : set_aside_by_search);
  }
}

}  // namespace banditcheck

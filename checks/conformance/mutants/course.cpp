#include <banditcheck/checks/conformance/mutants/course.hpp>

namespace banditcheck {

std::vector<bool> forbidden_moves(FloatRun& definition, double tolerance) {
  const std::span<const double> values = definition.values();
  const double top = values[definition.choice()];
  const bool is_play = definition.phase().rule == Rule::play;
  std::vector<bool> is_forbidden(values.size());
  for (Action action = 0; action < values.size(); ++action) {
    is_forbidden[action] =
        is_play ? values[action] == 0 : values[action] < top - tolerance - float_allowance;
  }
  return is_forbidden;
}

TieRules exposed_by(const Course& course, const DerivedMutant& mutant, double tolerance,
                    TieRules wanted) {
  FloatRun run = mutant.start(course.setup);
  const bool has_own_state = mutant.bug && !mutant.policy->starts.empty() &&
                             mutant.policy->definition.states.back().name == "_kept";
  TieRules exposed = 0;
  for (const auto& [is_forbidden, pulls, rounds] : course.stops) {
    run.advance();
    if (!is_forbidden.empty()) {
      if (course.is_played && run.shortfall(pulls.front().action) > tolerance + float_allowance)
        return both_tie_rules;
      if (is_forbidden[run.choice()]) exposed |= first_of_ties;
      if (is_forbidden[run.choice(true)]) exposed |= both_tie_rules - first_of_ties;
      if ((exposed & wanted) == wanted) break;
    }
    if (rounds == 1) {
      run.record(pulls.front().action, pulls.front().context, pulls.front().mean);
    } else if (has_own_state) {
      break;  // A jump would spoil its bookkeeping, and not the definition's.
    } else {
      run.jump(pulls, rounds);
    }
  }
  return exposed;
}

}  // namespace banditcheck

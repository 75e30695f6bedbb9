#include <banditcheck/checks/proof/lemma_decider.hpp>
#include <banditcheck/checks/proof/solver.hpp>

#include <fmt/format.h>

#include <algorithm>

namespace banditcheck {
namespace {

/// The declarations and the hypotheses.
std::string premises(const Obligation& obligation) {
  const auto& [given, shown] = obligation.implication;
  std::set<std::string> variables;
  for (const Term& term : given& shown)
    variables.insert(term.variables().begin(), term.variables().end());
  std::string script = fmt::format("; {}\n(set-logic QF_NRA)\n", obligation.name);
  for (const std::string& name : variables)
    script += fmt::format("(declare-const {} Real)\n", name);
  for (const Term& term : given) script += fmt::format("(assert (>= {} 0.0))\n", term.text());
  return script;
}

}  // namespace

std::string smtlib_script(const Obligation& obligation) {
  std::string script = premises(obligation) + "; Some conclusion fails.\n(assert (or false";
  for (const Term& term : obligation.implication.shown)
    script += fmt::format("\n  (< {} 0.0)", term.text());
  return script + "))\n(check-sat)\n";
}

Finding decide_lemma(const LemmaTrial& trial, const Deadline& deadline) {
  using enum SolverAnswer::Kind;
  const auto ask = [&deadline](const std::string& script) {
    return solve(script, std::min(60.0, deadline.seconds_left()));
  };
  const auto found = [&trial](Verdict verdict, std::string detail) {
    return Finding{.statement = trial.statement,
                   .method = "solver",
                   .verdict = verdict,
                   .detail = std::move(detail)};
  };
  if (!has_solver()) return found(Verdict::inconclusive, "this build has no Z3");
  for (const Obligation& obligation : trial.obligations) {
    const SolverAnswer possible = ask(premises(obligation));
    if (possible.kind == unsatisfiable) {
      return found(Verdict::vacuous, obligation.name + ": its hypotheses contradict each other");
    }
    const SolverAnswer failure = ask(smtlib_script(obligation));
    if (failure.kind == satisfiable) {
      return found(Verdict::refuted, fmt::format("{} fails at {}", obligation.name, failure.model));
    }
    if (possible.kind == unknown || failure.kind == unknown) {
      return found(Verdict::inconclusive, obligation.name + ": the solver answered `unknown`");
    }
  }
  return found(Verdict::proved,
               fmt::format("for every K and Z, in {} obligation(s)", trial.obligations.size()));
}

}  // namespace banditcheck

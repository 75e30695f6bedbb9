#include <banditcheck/checks/claims/biting_horizon.hpp>
#include <banditcheck/checks/claims/counterexample.hpp>
#include <banditcheck/checks/cli/claim_answer.hpp>
#include <banditcheck/checks/cli/contender_options.hpp>
#include <banditcheck/checks/cli/shared_options.hpp>
#include <banditcheck/checks/formula/formula.hpp>
#include <banditcheck/checks/report/claim_figure.hpp>
#include <banditcheck/checks/system/files.hpp>
#include <banditcheck/checks/text/errors.hpp>
#include <banditcheck/checks/verdicts/regret_decider.hpp>
#include <banditcheck/checks/verification/verify.hpp>

#include <algorithm>

namespace banditcheck {
namespace {

RegretStatement read_statement(const Arguments& arguments) {
  const bool is_upper = arguments.has("--at-most");
  if (is_upper == arguments.has("--at-least")) refuse("give either --at-most or --at-least");
  const std::string& text = arguments.required(is_upper ? "--at-most" : "--at-least");
  RegretStatement statement{(is_upper ? "R ≤ " : "R ≥ ") + text,
                            is_upper ? Side::at_most : Side::at_least, Formula(text)};
  if (arguments.has("--benign")) statement.hypotheses.push_back(benign());
  for (const std::string& condition : arguments.all("--where")) {
    statement.hypotheses.push_back({condition, [holds = Formula(condition)](const Situation& at) {
                                      return holds(Sizes(at)) != 0;
                                    }});
  }
  return statement;
}

class ClaimChecker {
 public:
  ClaimChecker(const Arguments& arguments, std::size_t cases)
      : arguments_(arguments), statement_(read_statement(arguments)), is_alone_(cases == 1) {}

  /// Finds a formula that has no value here before time is spent on other cases.
  void require_defined(const Case& on) {
    const auto loaded = loader_.load(on.environment, on.horizon);
    const Situation situation{loaded->environment, loaded->family, on.horizon};
    at_place(describe(on), [&] {
      if (std::ranges::all_of(statement_.hypotheses,
                              [&](const Hypothesis& h) { return h.holds(situation); })) {
        statement_.bound(Sizes(situation));
      }
    });
  }

  void check(const Contender& contender, const Case& on, const Effort& effort) {
    const auto loaded = loader_.load(on.environment, on.horizon);
    Finding finding = decide_regret(statement_, contender,
                                    {loaded->environment, loaded->family, on.horizon}, effort);
    if (finding.verdict == Verdict::vacuous) {
      finding.bites_at = first_biting_horizon(statement_, on, loader_);
      const auto horizon = finding.bites_at;
      finding.detail +=
          !horizon ? "; it bites at no horizon up to 1e15"
                   : fmt::format("; it first bites at T = {}, and {}", with_commas(*horizon),
                                 describe_cost(contender,
                                               loader_.load(on.environment, horizon)->environment,
                                               *horizon, effort));
    }
    add(std::move(finding), contender, on, effort, true);
  }

  void search(const Contender& contender, Count horizon, const Effort& effort) {
    auto [finding, found, tried] = find_counterexample(statement_, contender, horizon, effort);
    if (!found) {
      // The search passes over cases where a formula has no value, which may have been all of them.
      if (tried == 0) require_defined({contender.name, "simpson", horizon});
      add(finding, contender, {contender.name, "any environment", horizon}, effort, false);
      return;
    }
    const std::string path =
        fmt::format("{}{}.json", arguments_.text("--save").value_or("banditcheck-counterexample"),
                    is_alone_ ? "" : fmt::format("-{}", claims_.size() + 1));
    write_file(path, environment_file_text({found->environment}));
    finding.detail +=
        fmt::format("{}a counterexample, simplified from {} and confirmed on fresh runs",
                    finding.detail.empty() ? "" : "; ", found->origin);
    add(finding, contender, {contender.name, path, horizon}, found->effort, true);
  }

  [[nodiscard]] const std::vector<CheckedClaim>& claims() const { return claims_; }

 private:
  void add(Finding finding, const Contender& contender, const Case& on, const Effort& effort,
           bool has_environment) {
    finding.on = on;
    if (finding.interval && finding.bound && *finding.bound > 0) {
      finding.tightest_multiple =
          (statement_.side == Side::at_most ? finding.interval->high : finding.interval->low) /
          *finding.bound;
    }
    const bool is_program = !arguments_.program.empty() &&
                            std::ranges::count(arguments_.all("--policy"), contender.name) == 0;
    Strings words{"banditcheck", "claim",     is_program ? "--label" : "--policy",
                  on.policy,     "--horizon", short_count(on.horizon)};
    if (has_environment) words.insert(words.end(), {"--env", on.environment});
    if (arguments_.has("--benign")) words.emplace_back("--benign");
    for (const char* name : {"--at-most", "--at-least", "--where", "--timeout"}) {
      for (const std::string& value : arguments_.all(name))
        words.insert(words.end(), {name, value});
    }
    std::ranges::copy(replay_flags(effort), std::back_inserter(words));
    if (is_program) {
      words.emplace_back("--");
      std::ranges::copy(arguments_.program, std::back_inserter(words));
    }
    claims_.push_back({fmt::format("claim-{}", claims_.size() + 1),
                       "",
                       "",
                       std::move(finding),
                       {},
                       shell_command(words)});
  }

  const Arguments& arguments_;
  RegretStatement statement_;
  bool is_alone_;
  EnvironmentLoader loader_;
  std::vector<CheckedClaim> claims_;
};

Answer run_claim(const Arguments& arguments) {
  const Effort effort = read_effort(arguments);
  const std::vector<Contender> contenders = read_contenders(arguments, effort);
  const std::vector<Count> horizons = read_horizons(arguments);
  const Strings environments = arguments.all("--env");
  const std::size_t cases =
      contenders.size() * horizons.size() * std::max<std::size_t>(1, environments.size());
  ClaimChecker checker(arguments, cases);
  std::optional<OutputFile> plot;
  if (const auto path = arguments.text("--plot")) plot.emplace(*path);
  for (const std::string& environment : environments) {
    for (const Count horizon : horizons)
      checker.require_defined({contenders.front().name, environment, horizon});
  }
  for (const Contender& contender : contenders) {
    Effort each = effort.split(cases);
    each.sharpening_steps =
        std::holds_alternative<PolicySpec>(contender.player) ? 20'000'000 : 200'000;
    for (const Count horizon : horizons) {
      if (environments.empty()) checker.search(contender, horizon, each);
      for (const std::string& environment : environments)
        checker.check(contender, {contender.name, environment, horizon}, each);
    }
  }
  if (plot) {
    plot->write(to_svg(claim_figure(checker.claims())));
    plot->commit();
  }
  return answer_with(checker.claims(), effort);
}

}  // namespace

Command claim_command() {
  return {"claim",
          "Check your own regret bound, or search for a counterexample to it",
          "claim --policy c-ucb --at-most '10*sqrt(Z*T*L)' --horizon 1e8",
          {contender_options(),
           {{"--at-most", "EXPR", "An upper bound in T, K, Z, L, epsilon, min_gap, max_gap and s"},
            {"--at-least", "EXPR", "A lower bound, likewise"},
            {"--where", "EXPR", "A hypothesis, such as 'T >= 25*K^2'", Option::Times::any},
            {"--benign", "", "The hypothesis that the environment is conditionally benign"},
            environment_option(Option::Times::any),
            horizon_option(Option::Times::at_least_once),
            {"--save", "STEM",
             "Save a counterexample as STEM.json (default banditcheck-counterexample)"},
            {"--plot", "FILE", "Draw regret against the bound, as SVG"},
            junit_option(),
            max_runs_option()},
           effort_options()},
          run_claim,
          true};
}

}  // namespace banditcheck

#include <banditcheck/checks/agents/host.hpp>
#include <banditcheck/checks/conformance/check.hpp>
#include <banditcheck/checks/conformance/conform.hpp>
#include <banditcheck/checks/conformance/judgement_text.hpp>
#include <banditcheck/checks/formats/environment_names.hpp>
#include <banditcheck/checks/policies/catalogue.hpp>
#include <banditcheck/checks/policies/policy_names.hpp>
#include <banditcheck/checks/system/fork_server.hpp>
#include <banditcheck/checks/text/errors.hpp>
#include <banditcheck/checks/verdicts/regret_decider.hpp>

namespace banditcheck {
namespace {

Terms terms_for(const std::string& policy, const ConformOptions& options) {
  if (!(options.tolerance >= 0)) refuse("the tolerance must be at least 0");
  if (options.warm_start < 0) refuse("the warm start must be at least 0");
  if (!(options.alpha > 0 && options.alpha < 1)) refuse("alpha must lie between 0 and 1");
  return {.policy = read_policy(policy),
          .leniency = {Rational::from_double(options.tolerance), options.ties_first,
                       options.warm_start},
          .domain = options.domain,
          .seed = options.seed,
          .alpha = options.alpha};
}

CheckResult result_of(const Judgement& judgement) {
  return {judgement.standing == Standing::holds, describe(judgement)};
}

}  // namespace

CheckResult check_conformance(const AgentFactory& make_agent, const std::string& policy,
                              const ConformOptions& options) {
  return result_of(conform(make_agent, terms_for(policy, options)).judgement);
}

CheckResult check_moves(const AgentFactory& make_agent, const std::string& policy,
                        const RunSetup& setup, const std::vector<Outcome>& outcomes,
                        const ConformOptions& options) {
  if (setup.marginals.size() != setup.actions || setup.actions == 0 ||
      setup.marginals.front().size() != setup.contexts) {
    refuse("the marginals must have one row for each action and one column for each context");
  }
  Episode episode{setup};
  for (const auto& [context, reward] : outcomes) episode.rounds.push_back({0, context, reward});
  episode.rounds.push_back({});  // The move after the last outcome is judged too.
  // RapidCheck calls this at every step of its shrinking, which leaves no time for a diagnosis.
  Terms terms = terms_for(policy, options);
  terms.explains = false;
  return result_of(conform_on(make_agent, terms, {episode}));
}

CheckResult check_regret_at_most(const AgentFactory& make_agent, const std::string& environment,
                                 Count horizon, double bound, const RegretOptions& options) {
  if (horizon < 1 || options.max_runs < 1) refuse("the horizon and the runs must be at least 1");
  if (!(options.alpha > 0 && options.alpha < 1)) refuse("alpha must lie between 0 and 1");
  const auto loaded = EnvironmentLoader().load(environment, horizon);
  const RegretStatement statement{"R ≤ " + readable(bound), Side::at_most,
                                  [bound](const Sizes& /*sizes*/) { return bound; }};
  Contender contender{.name = "", .player = make_agent, .plays_alone = true};
  std::optional<ForkServer> copies;
  if (!options.assume_independent) {
    constexpr double seconds_for_a_reply = 30;
    copies.emplace([&make_agent](int socket) { serve_agent(*make_agent(), socket); });
    contender.in_fresh_process = copy_factory(copies->requests(), seconds_for_a_reply, {});
  }
  Finding finding =
      decide_regret(statement, contender, {loaded->environment, loaded->family, horizon},
                    {.seed = options.seed, .alpha = options.alpha, .max_runs = options.max_runs});
  finding.on = {"the policy", environment, horizon};
  return {holds(finding.verdict), describe(CheckedClaim{"regret", "", "", finding, {}, ""})};
}

}  // namespace banditcheck

#include <banditcheck/checks/agents/host.hpp>
#include <banditcheck/checks/conformance/check.hpp>
#include <banditcheck/checks/conformance/conform.hpp>
#include <banditcheck/checks/conformance/judgement_text.hpp>
#include <banditcheck/checks/formats/environment_names.hpp>
#include <banditcheck/checks/policies/catalogue.hpp>
#include <banditcheck/checks/policies/policy_names.hpp>
#include <banditcheck/checks/system/fork_server.hpp>
#include <banditcheck/checks/text/errors.hpp>
#include <banditcheck/checks/text/limits.hpp>
#include <banditcheck/checks/verdicts/regret_decider.hpp>

namespace banditcheck {
namespace {

Terms terms_for(const std::string& policy, const ConformOptions& options) {
  if (!(options.tolerance >= 0)) refuse("the tolerance must be at least 0");
  if (options.warm_start < 0) refuse("the warm start must be at least 0");
  if (!(options.alpha > 0 && options.alpha < 1)) refuse("alpha must lie between 0 and 1");
  const auto& delay = options.delay;
  if (options.batch < 1 || options.batch > limits::lag)
    refuse("the batch must be from 1 to {}", limits::lag);
  if (delay && (delay->low < 0 || delay->low > delay->high || delay->high > limits::lag))
    refuse("{}..{} is not a range of delays", delay->low, delay->high);
  return {.policy = with_lateness(read_policy(policy), {options.batch, delay}),
          .leniency = {Rational::from_double(options.tolerance), options.ties_first,
                       options.warm_start},
          .domain = options.domain,
          .seed = options.seed,
          .alpha = options.alpha};
}

Round round_of(const Outcome& outcome, const RunSetup& setup, const Terms& terms) {
  const auto& delay = terms.policy->lateness().delay;
  if (outcome.delay < 0 || outcome.delay > (delay ? limits::lag : 0))
    refuse("an outcome has the delay {}, which the options do not allow", outcome.delay);
  if (!setup.rewards.contains(Rational::from_double(outcome.reward)) ||
      outcome.context >= setup.contexts)
    refuse("the action, the context or the reward is out of range");
  Round round{0, outcome.context, outcome.reward, outcome.delay};
  if (!terms.policy->takes_features()) return round;
  const auto fits = [&setup](const std::vector<double>& row) {
    return row.size() == setup.features;
  };
  if (setup.features == 0 || outcome.features.size() != setup.actions ||
      !std::ranges::all_of(outcome.features, fits))
    refuse("each outcome needs a row of the setup's number of features for each action");
  // As in `conform`, a policy that reads only `ridge.*` is given one row for all actions.
  round.features =
      features_of(terms.features() == FeatureShape::one_row ? Features{outcome.features.front()}
                                                            : outcome.features);
  return round;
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
  // RapidCheck calls this at every step of its shrinking, which leaves no time for a diagnosis.
  const Terms terms = terms_for(policy, options);
  Episode episode{setup};
  for (const Outcome& outcome : outcomes) episode.rounds.push_back(round_of(outcome, setup, terms));
  // The move after the last outcome is judged too, at the same features.
  const std::vector<double> zeros(setup.features);
  episode.rounds.push_back(
      round_of({0, setup.rewards.low, 0,
                outcomes.empty() ? Features(setup.actions, zeros) : outcomes.back().features},
               setup, terms));
  if (!terms.policy->takes_features()) episode.setup.features = 0;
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

#include <banditcheck/checks/agents/contract.hpp>
#include <banditcheck/checks/cli/contender_options.hpp>
#include <banditcheck/checks/cli/judging_options.hpp>
#include <banditcheck/checks/cli/shared_options.hpp>
#include <banditcheck/checks/conformance/judgement_json.hpp>
#include <banditcheck/checks/conformance/judgement_text.hpp>
#include <banditcheck/checks/conformance/search/round_cap.hpp>
#include <banditcheck/checks/policies/catalogue.hpp>
#include <banditcheck/checks/policies/policy_names.hpp>
#include <banditcheck/checks/text/errors.hpp>
#include <banditcheck/checks/text/limits.hpp>
#include <banditcheck/checks/text/numbers.hpp>

namespace banditcheck {
namespace {

Range read_range(const Arguments& arguments, const std::string& name, Count limit, Range usual) {
  const auto text = arguments.text(name);
  if (!text) return usual;
  return at_place(name, [&] { return parse_range(*text, limit); });
}

Leniency read_leniency(const Arguments& arguments) {
  Leniency leniency;
  leniency.tolerance = arguments.rational("--tolerance").value_or(leniency.tolerance);
  if (leniency.tolerance < 0 || leniency.tolerance >= 1) {
    refuse("--tolerance: it must be at least 0 and below 1");
  }
  const std::string ties = lower_case(arguments.text("--ties").value_or("any"));
  if (ties != "any" && ties != "first")
    refuse("--ties: expected any or first, not {}", quote(ties));
  leniency.ties_first = ties == "first";
  leniency.warm_start = arguments.count("--warm-start", 0, limits::horizon).value_or(0);
  return leniency;
}

}  // namespace

std::vector<Option> leniency_options() {
  return {
      {"--tolerance", "X", "Accept a move this close to a boundary (default 1e-9; 0 is exact)"},
      {"--ties", "any|first", "Accept any maximiser (default), or only the reference's own move"},
      {"--warm-start", "N", "Let the first N rounds be anything"}};
}

Option false_alarm_option() {
  return {"--alpha", "P",
          "For a randomised policy: the chance of a wrong `deviates` (default 1e-6)"};
}

std::vector<Option> domain_options() {
  return {{"--actions", "N|LOW..HIGH", "Numbers of actions to use (default 1..40)"},
          {"--contexts", "N|LOW..HIGH", "Numbers of contexts to use (default 1..12)"},
          {"--horizon", "N|LOW..HIGH", "Horizons to announce (default 1..1e7)"},
          {"--binary-rewards", "", "Use only the least and the greatest reward, 0 and 1"}};
}

Option batch_option() { return {"--batch", "N", "The policy learns only after every Nth round"}; }
Option delay_option() {
  return {"--delay", "N|LOW..HIGH", "Each outcome comes so many moves late"};
}
Option rewards_option() {
  return {"--rewards", "LOW..HIGH", "The range of rewards, which are not rescaled (default 0..1)"};
}
Option features_option() {
  return {"--features", "N|LOW..HIGH",
          "Numbers of features to give a linear policy (default 1..6)"};
}

Lateness read_lateness(const Arguments& arguments) {
  Lateness lateness{arguments.count("--batch", 1, limits::lag).value_or(1)};
  if (const auto text = arguments.text("--delay"))
    lateness.delay = at_place("--delay", [&] { return parse_range(*text, limits::lag, 0); });
  return lateness;
}

RewardRange read_rewards(const Arguments& arguments) {
  const auto text = arguments.text("--rewards");
  if (!text) return {};
  return at_place("--rewards", [&] {
    const std::size_t dots = text->find("..");
    if (dots == std::string::npos) refuse("expected LOW..HIGH, found {}", quote(*text));
    const RewardRange range{parse_rational(text->substr(0, dots)).to_double(),
                            parse_rational(text->substr(dots + 2)).to_double()};
    require_valid(range);
    return range;
  });
}

Domain read_domain(const Arguments& arguments, const Domain& usual) {
  return {read_range(arguments, "--actions", limits::actions, usual.actions),
          read_range(arguments, "--contexts", limits::contexts, usual.contexts),
          read_range(arguments, "--horizon", limits::horizon, usual.horizon),
          usual.binary_rewards || arguments.has("--binary-rewards"),
          read_rewards(arguments),
          read_range(arguments, "--features", limits::features, usual.features)};
}

Terms read_terms(const Arguments& arguments, const Effort& effort) {
  return {.policy = with_lateness(read_policy(arguments.text("--policy").value_or("uniform")),
                                  read_lateness(arguments)),
          .leniency = read_leniency(arguments),
          .domain = {.rewards = read_rewards(arguments)},
          .seed = effort.seed,
          .alpha = effort.alpha,
          .deadline = effort.deadline,
          .threads = effort.threads,
          .plays_alone = arguments.has("--host"),
          .explains = !arguments.has("--no-explain")};
}

Option no_explain_option() {
  return {"--no-explain", "", "Stop at the verdict, and do not look for its cause"};
}

Option max_rounds_option() {
  return {"--max-rounds", "N", "Ask the program for no more moves than this, in all"};
}

AgentFactory read_capped_program(const Arguments& arguments, const Effort& effort) {
  const auto most = arguments.count("--max-rounds", 1, limits::horizon);
  AgentFactory program = read_program(arguments, effort);
  return most ? with_round_cap(std::move(program), *most) : program;
}

Answer answer_with(const Judgement& judgement, Count first_index) {
  const std::string text = describe(judgement);
  return {judgement.standing,
          text,
          to_json(judgement, first_index),
          {{judgement.policy->name, judgement.standing,
            judgement.breakdown ? "broke down" : judgement.verdict(), text}}};
}

}  // namespace banditcheck

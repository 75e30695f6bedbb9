#include <banditcheck/checks/agents/baselines.hpp>
#include <banditcheck/checks/agents/contender.hpp>
#include <banditcheck/checks/policies/policy_names.hpp>
#include <banditcheck/checks/text/errors.hpp>
#include <banditcheck/checks/text/named_options.hpp>

namespace banditcheck {

Contender parse_contender(std::string_view text) {
  for (const Contender& baseline : randomised_baselines()) {
    if (baseline.name != NamedOptions::name_in(text)) continue;
    at_place("policy " + quote(text), [&] { NamedOptions(text).finish(); });
    return baseline;
  }
  const PolicySpec policy = parse_policy(text);
  return {name_of(policy), policy};
}

}  // namespace banditcheck

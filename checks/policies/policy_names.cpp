#include <banditcheck/checks/policies/policy_entries.hpp>
#include <banditcheck/checks/policies/policy_names.hpp>
#include <banditcheck/checks/text/errors.hpp>
#include <banditcheck/checks/text/limits.hpp>
#include <banditcheck/checks/text/named_options.hpp>
#include <banditcheck/reference/policy.hpp>

#include <algorithm>

namespace banditcheck {
namespace {

// Each list is in the order of its enumeration.
const Strings& families() {
  static const Strings names{"ucb", "c-ucb", "hac-ucb", "hac-ucb-star", "c-ucb-2", "constant"};
  return names;
}
Strings clocks() { return {"horizon", "round", "completed"}; }
Strings unseen_rules() { return {"clamp", "first"}; }

PolicySpec read_options(PolicySpec policy, NamedOptions& options) {
  if (policy.family == Family::ucb || policy.family == Family::c_ucb) {
    policy.scale = options.rational("scale").value_or(policy.scale);
    if (const auto clock = options.choice("clock", clocks())) policy.clock = Clock(*clock);
  }
  if (policy.family == Family::ucb) {
    if (const auto rule = options.choice("unseen", unseen_rules())) policy.unseen = Unseen(*rule);
    options.choice("warm", {"unseen"});  // The twin knows only the default.
  }
  if (policy.family == Family::hac_ucb) {
    policy.slack = options.rational("slack").value_or(1);
    policy.explore = options.rational("explore").value_or(1);
  }
  if (policy.family == Family::constant) {
    policy.action = options.count("action", 0, limits::actions - 1).value_or(0);
  }
  options.finish();
  return policy;
}

PolicySpec read_spec(std::string_view text) {
  NamedOptions options(text);
  if (options.name() == "ucb1") return read_options(PolicySpec::ucb1(), options);
  const auto family = std::ranges::find(families(), options.name());
  if (family != families().end()) {
    return read_options({.family = Family(family - families().begin())}, options);
  }
  refuse("no such policy; {} `banditcheck list` names them all.",
         as_sentence(suggest(options.name(), names_in(policy_entries()))));
}

}  // namespace

PolicySpec parse_policy(std::string_view text) {
  return at_place("policy " + quote(text), [&] {
    const PolicySpec policy = read_spec(text);
    require_valid(policy);
    return policy;
  });
}

bool names_a_twin(std::string_view text) {
  try {
    read_spec(text);
    return true;
  } catch (const std::invalid_argument&) {
    return false;
  }
}

std::string name_of(const PolicySpec& policy) {
  if (policy == PolicySpec::ucb1()) return "ucb1";
  Strings options;
  if (policy.scale != 1) options.push_back("scale=" + policy.scale.to_string());
  if (policy.clock != Clock::horizon) {
    options.push_back("clock=" + clocks()[static_cast<std::size_t>(policy.clock)]);
  }
  if (policy.unseen == Unseen::first) options.emplace_back("unseen=first");
  if (policy.slack != 1) options.push_back("slack=" + policy.slack.to_string());
  if (policy.explore != 1) options.push_back("explore=" + policy.explore.to_string());
  if (policy.family == Family::constant) options.push_back(fmt::format("action={}", policy.action));
  const std::string& family = families()[static_cast<std::size_t>(policy.family)];
  return options.empty() ? family : family + ":" + join(options, ",");
}

}  // namespace banditcheck

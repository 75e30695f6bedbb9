#include <banditcheck/checks/agents/baselines.hpp>
#include <banditcheck/checks/agents/contender.hpp>
#include <banditcheck/checks/policies/any_policy.hpp>
#include <banditcheck/checks/text/errors.hpp>
#include <banditcheck/checks/text/named_options.hpp>

namespace banditcheck {

Contender parse_contender(std::string_view text) {
  for (const Contender& baseline : randomised_baselines()) {
    if (baseline.name != NamedOptions::name_in(text)) continue;
    at_place("policy " + quote(text), [&] { NamedOptions(text).finish(); });
    return baseline;
  }
  const AnyPolicy policy = parse_any_policy(std::string(text));
  if (policy.file()) return {policy.name(), policy.file()};
  return {policy.name(), policy.built_in()};
}

bool Contender::can_leap() const {
  const auto* file = std::get_if<PolicyFile>(&player);
  return file == nullptr ? std::holds_alternative<PolicySpec>(player)
                         : !(*file)->is_random && (*file)->starts.empty();
}

std::optional<std::string> Contender::digest() const {
  const auto* file = std::get_if<PolicyFile>(&player);
  return file == nullptr ? std::nullopt : std::optional((*file)->digest);
}

}  // namespace banditcheck

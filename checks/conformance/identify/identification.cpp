#include <banditcheck/checks/conformance/explain/explanation_text.hpp>
#include <banditcheck/checks/conformance/identify/identification.hpp>
#include <banditcheck/checks/policies/catalogue.hpp>
#include <banditcheck/checks/policies/definition_json.hpp>
#include <banditcheck/checks/text/named_options.hpp>
#include <banditcheck/checks/text/numbers.hpp>

#include <fmt/format.h>

namespace banditcheck {

std::string with_decimals(const std::string& policy) {
  const std::size_t colon = policy.find(':');
  if (colon == std::string::npos) return policy;
  Strings options = split_options(policy.substr(colon + 1));
  for (std::string& option : options) {
    const std::size_t start = option.find('=') + 1;
    if (option.find_first_not_of("0123456789/", start) == std::string::npos)
      option = option.substr(0, start) + exact_text(parse_rational(option.substr(start)));
  }
  return policy.substr(0, colon + 1) + join(options, ",");
}

Json Candidate::file() const {
  if (explanation.kind == Explanation::Kind::policy || !explanation.suits_a_file()) return {};
  return file_json(explanation.behaviour.policy->definition,
                   fmt::format("{}, but {}", explanation.base->name, cause_of(explanation)));
}

Terms Candidate::terms_from(const Terms& given) const {
  Terms terms = explanation.under(given);
  terms.least_features = FeatureShape::none;
  terms.explains = false;
  const Json content = file();
  const PolicyFile written =
      content.is<Json::Object>()
          ? parse_policy_file(explanation.base->name + " as changed", content.pretty())
          : read_policy(explanation.base->name);
  terms.policy = with_lateness(written, terms.policy->lateness());
  return terms;
}

}  // namespace banditcheck

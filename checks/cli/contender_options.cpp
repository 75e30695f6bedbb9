#include <banditcheck/checks/cli/contender_options.hpp>
#include <banditcheck/checks/cli/shared_options.hpp>
#include <banditcheck/checks/formats/errors.hpp>
#include <banditcheck/checks/formats/policy_names.hpp>

namespace banditcheck {

std::vector<Option> contender_options(Option::Times policies) { return {policy_option(policies)}; }

std::vector<Contender> read_contenders(const Arguments& arguments, const Effort& /*effort*/) {
  std::vector<Contender> contenders;
  for (const std::string& text : arguments.all("--policy")) {
    contenders.push_back(parse_contender(text));
    contenders.back().name = text;
  }
  if (contenders.empty()) refuse("--policy is required");
  return contenders;
}

}  // namespace banditcheck

#include <banditcheck/checks/cli/judging_options.hpp>
#include <banditcheck/checks/cli/shared_options.hpp>
#include <banditcheck/checks/conformance/vectors.hpp>
#include <banditcheck/checks/policies/policy_names.hpp>

namespace banditcheck {
namespace {

Answer run_vectors(const Arguments& arguments) {
  const Domain domain = read_domain(arguments);
  const Effort effort = read_effort(arguments);
  const Referee referee{.policy = parse_any_policy(arguments.required("--policy")),
                        .binary_rewards = domain.binary_rewards,
                        .seed = effort.seed,
                        .threads = effort.threads};
  return {.json = make_vectors(referee, domain)};
}

}  // namespace

Command vectors_command() {
  return {"vectors",
          "Print test vectors as JSON, to keep in your own repository",
          "vectors --policy ucb1 > ucb1-vectors.json",
          {{policy_option(Option::Times::once), seed_option()}, domain_options()},
          run_vectors};
}

}  // namespace banditcheck

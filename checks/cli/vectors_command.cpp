#include <banditcheck/checks/cli/judging_options.hpp>
#include <banditcheck/checks/cli/shared_options.hpp>
#include <banditcheck/checks/conformance/vectors.hpp>
#include <banditcheck/checks/policies/policy_names.hpp>

namespace banditcheck {
namespace {

Answer run_vectors(const Arguments& arguments) {
  Terms terms = read_terms(arguments, read_effort(arguments));
  terms.deadline = {};  // Half of the vectors are no answer, so the time limit ends the command.
  terms.domain = read_domain(arguments);
  return {.json = make_vectors(terms)};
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

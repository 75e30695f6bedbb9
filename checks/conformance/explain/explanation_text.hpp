#pragma once

#include <banditcheck/checks/conformance/explain/explanation.hpp>

namespace banditcheck {

/// What is wrong or unusual, in a programmer's words. Empty for a policy as it is, unless that is
/// the `definition` with other options.
std::string cause_of(const Explanation& explanation, const PolicyFile& definition = {});

/// As "any scale in [1.9, 2.1] fits". Empty if no number has a range.
std::string describe_fits(const Explanation& explanation);

/// The cause, and then the policy and the formula.
std::string describe(const Explanation& explanation, const PolicyFile& definition = {});

/// Its own, any second one, and their synonyms.
Strings known_bugs_in(const Explanation& explanation);

}  // namespace banditcheck

#pragma once

#include <banditcheck/checks/conformance/domain.hpp>
#include <banditcheck/checks/conformance/judging/run_judge.hpp>
#include <banditcheck/checks/conformance/mutants/course.hpp>

namespace banditcheck {

/// Histories from all over the domain, out to its longest horizon, on which to look for an illegal
/// move. Their outcomes are random and come in batches, and they know nothing of the steering.
std::vector<Course> random_courses(const PolicyFile& policy, const Domain& domain,
                                   const Leniency& leniency, std::uint64_t seed);

}  // namespace banditcheck

#pragma once

#include <banditcheck/checks/conformance/judging/file_coverage.hpp>
#include <banditcheck/checks/conformance/mutants/course.hpp>
#include <banditcheck/checks/conformance/search/search.hpp>

namespace banditcheck {

/// Steers one agent against a deterministic policy file, until it deviates or its moves exclude
/// every mutant that could. A referee that does not stop only gathers runs, and judges none.
void search_file(Agent& agent, const Referee& referee, const Domain& domain, SearchResult& result);

/// The run, with what the definition forbids in each judged round.
Course course_of(const Episode& episode, const Referee& referee, FileCoverage& coverage);

}  // namespace banditcheck

#pragma once

#include <banditcheck/checks/conformance/search/course.hpp>
#include <banditcheck/checks/conformance/search/scenario.hpp>

namespace banditcheck {

struct RandomCourse {
  /// Its environment.
  Scenario scenario;
  Course course;
};

/// Histories from all over the domain, on which to look for an illegal move. Their outcomes are
/// random, and they know nothing of the steering. Where their order does not matter, they come in
/// bulk, out to the longest horizon. Throws `OutOfTime`.
std::vector<RandomCourse> random_courses(const Terms& terms);

}  // namespace banditcheck

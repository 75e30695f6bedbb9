#pragma once

#include <banditcheck/checks/proof/coq_project.hpp>

namespace banditcheck {

/// Where `copy` may give these modules another meaning than `shipped` does, each as
/// "definitions/Sums.v differs from line 7". Comments and spacing do not count.
Strings edits_to(const Strings& modules, const CoqSources& copy, const CoqSources& shipped);

}  // namespace banditcheck

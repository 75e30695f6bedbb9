#pragma once

#include <banditcheck/checks/conformance/runs/episode.hpp>
#include <banditcheck/checks/formats/environment_file.hpp>
#include <banditcheck/checks/policies/float_run.hpp>

namespace banditcheck {

/// Of actions and contexts, as the user knows them.
struct Naming {
  Labels actions = {};
  Labels contexts = {};
};

/// Gives the deviation its explanation: `cause`, or else that the move is not allowed; the rule in
/// force; the tallies and the indices; and the tolerance that it needed.
void explain(Deviation& deviation, FloatRun& run, const Naming& naming, std::string cause = {});

}  // namespace banditcheck

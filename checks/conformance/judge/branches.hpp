#pragma once

#include <banditcheck/checks/formula/machine.hpp>
#include <banditcheck/checks/policies/compiled_policy.hpp>

namespace banditcheck {

/// One thing that a run of a policy may or may not come to: a phase, or one side of a decision.
struct Branch {
  enum class Kind : std::uint8_t {
    phase,
    /// Of a condition.
    holds,
    fails,
    /// Of `min` or `max`: which operand it takes, when the two differ.
    takes_first,
    takes_second,
    /// Of `explore`: a chance above 0, and one below 1.
    explores,
    follows_rule,
    /// An outcome has left the window.
    forgets
  };

  Kind kind;
  std::size_t phase;
  Stage stage;
  NodeId node;
  /// As "phase 2: mean < 0.6 holds".
  std::string name;

  /// Whether the formulas of a stage of a phase hold its node. An update may be made in any phase.
  [[nodiscard]] bool belongs_to(const CompiledPolicy& policy, std::size_t other_phase,
                                Stage other_stage) const;
};

/// Those of what the file writes, but for decisions about draws and about state that nothing reads.
std::vector<Branch> branches_of(const CompiledPolicy& policy);

/// Whether the machine of the branch's stage has the cell on that side.
bool is_on_side(const Branch& branch, const Graph& graph, const Machine<double>& values,
                const Cell& cell);

/// Branches by name.
struct BranchLists {
  std::vector<std::string> reached;
  std::vector<std::string> unreached;
  std::vector<std::string> ruled_out;
};

}  // namespace banditcheck

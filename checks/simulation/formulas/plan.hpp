#pragma once

#include <banditcheck/checks/formula/residue.hpp>
#include <banditcheck/checks/policies/setting.hpp>
#include <banditcheck/checks/simulation/formulas/recalled_part.hpp>

namespace banditcheck {

/// How the slots of one stage get their values.
struct AssignmentPlan {
  std::vector<PlannedAssignment> assignments;
  /// With their own lists, it computes the new values and checks that they are known.
  Instructions compute;
};

struct PhasePlan {
  /// The rule, or the exponent of its weights.
  NodeId rule = 0;
  AssignmentPlan freeze;
  AssignmentPlan update;
  /// Computes all that the next round needs, from nothing.
  Instructions whole;
  /// What reads only the round, and only the played action's tallies.
  RecalledPart of_round;
  RecalledPart of_tallies;
  /// Computes whatever else a round changed, by its place in `changes_of_state`.
  std::array<Instructions, changes_of_state.size()> after_round;
  /// Likewise: which of the rule's values that may be.
  std::array<Change, changes_of_state.size()> change_of_rule = {};
  Instructions draws;
  bool may_leap = false;
};

/// A policy laid out for the kernels. All the runs of one setting share it.
struct FilePlan {
  /// Throws `std::invalid_argument` if the values would not fit the limit.
  FilePlan(const Setting& setting, const KernelSet& chosen);

  KernelSet kernels;
  bool is_late;
  /// Whether any formula has a value for each context.
  bool has_contexts = false;
  /// The policy's, and after those nodes, formulas that are equal to them but quicker to keep up.
  Graph graph;
  Layout layout;
  /// What a run begins with: the constants, the guess, and the numbers of actions and contexts.
  std::vector<Block> blank;
  /// As `Frame` has them.
  std::vector<Action> lane_actions;
  AssignmentPlan start;
  std::vector<PhasePlan> phases;

  /// By node: the inputs through which it can differ between two actions. A draw counts as
  /// `action`.
  std::vector<Reads> own_reads;
  /// By node.
  std::vector<Residue> constant_residues;
  /// By action and then context.
  std::vector<Residue> guess_residues;
  // Of a policy that reads a regression, whose features are the guess.
  Residue ridge_residue;
  /// By action: of the squared length of its guess, and an unknown that equal guesses share.
  std::vector<Residue> squared_guesses;
  std::vector<Residue> guess_names;
};

/// The widest that this processor can run.
KernelSet best_kernels();

}  // namespace banditcheck

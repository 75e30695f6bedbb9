#pragma once

#include <banditcheck/checks/conformance/mutants/mutant.hpp>
#include <banditcheck/checks/policies/reward_range.hpp>

namespace banditcheck {

/// A definition with a bug that has a name.
struct BuggyDefinition {
  Definition definition;
  KnownBug bug;
  Slip slip = Slip::none;
};

/// The definition with each bug of patches/ that changes it. A patch has these keys:
///
/// - `replace`: forms, in which X, Y and W stand for anything, and what the bug has for each. The
///   conditions of `play` are spared, or the policy would seldom get past them.
/// - `maximise`, `weights`: the new formula of the last phase, if it has that rule, where X is the
/// old
///   one. If it names E, the chance to explore, the phase must have that and loses it.
/// - `state`, `context_state`: the updates of what the bug keeps for each action or context.
/// - `freeze_at_test`, `freeze_after_test`: what it freezes in the first phase with a `while`, or
///   in the next. In the latter case only the rule of that phase is changed.
std::vector<BuggyDefinition> with_each_patch(const Definition& definition);

/// The same for the files that say `"only_explains": true`. Those are no part of any control.
std::vector<BuggyDefinition> with_each_further_patch(const Definition& definition);

}  // namespace banditcheck

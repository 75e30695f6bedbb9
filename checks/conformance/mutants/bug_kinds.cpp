#include <fmt/core.h>
#include <banditcheck/checks/conformance/mutants/bug_kinds.hpp>
#include <banditcheck/checks/conformance/mutants/rewrites.hpp>

namespace banditcheck {
namespace {

/// Names that the policy reads, each with what the bug reads in its place.
using Misreadings = std::map<std::string, std::string>;

class BugMaker {
 public:
  explicit BugMaker(const Definition& original) : original_(original) {}

  std::vector<BuggyDefinition> make_all() {
    add_formula_bugs();
    add_bookkeeping_bugs();
    add_chance_bugs();
    for (std::size_t phase = 0; phase < original_.phases.size(); ++phase) {
      add_choice_bugs(phase);
      add_phase_bugs(phase);
      if (original_.phases[phase].condition) add_test_bugs(phase);
    }
    return std::move(made_);
  }

 private:
  Definition& add(std::string name, std::string description, Flaws::Slip slip = Flaws::Slip::none) {
    made_.push_back({original_, {std::move(name), std::move(description), {slip}}});
    return made_.back().definition;
  }

  /// Conditions of `play` keep the true tallies, or the policy would seldom get past them. With an
  /// `update`, the bug keeps a number of its own for each action, called `_kept`.
  void misread(std::string name, std::string description, const Misreadings& misreadings,
               std::string_view update = {}) {
    std::map<std::string, Syntax> parts;
    for (const auto& [right, wrong] : misreadings) parts[right] = parse_formula(wrong);
    Definition changed = original_;
    bool has_changed = false;
    changed.for_each_formula([&](const std::string& place, Syntax& formula) {
      if (place.ends_with(": play")) return;
      const std::string before = to_text(formula);
      formula = substitute(formula, parts);
      has_changed = has_changed || to_text(formula) != before;
    });
    if (!update.empty()) changed.states.push_back({"_kept", {}, parse_formula(update)});
    if (has_changed) add(std::move(name), std::move(description)) = std::move(changed);
  }

  static void rename_calls(Syntax& formula, const std::string& name) {
    if (formula.is(Syntax::Kind::name, "L")) formula = parse_formula("log(T)");
    if (formula.is(Syntax::Kind::call, "log") || formula.is(Syntax::Kind::call, "ln"))
      formula.symbol = name;
    for (Syntax& operand : formula.operands) rename_calls(operand, name);
  }

  void add_formula_bugs() {
    for (const std::string base : {"2", "10"}) {
      add("log-base-" + base, "the logarithm is to base " + base)
          .for_each_formula([&](const std::string& /*place*/, Syntax& formula) {
            rename_calls(formula, "log" + base);
          });
    }
    misread("integer-division", "the mean is an integer quotient",
            {{"mean", "floor(mean)"}, {"context.mean", "floor(context.mean)"}});
    misread("round-and-count-swapped", "the round and the count are swapped",
            {{"n", "t"}, {"t", "n"}, {"round", "n"}, {"completed", "n"}});
    misread("clock-off-by-one", "the clock is one too high",
            {{"t", "t + 1"}, {"round", "t + 1"}, {"completed", "t"}});
    misread("divided-twice", "the mean is divided by the count again",
            {{"mean", "mean/max(1, n)"}, {"context.mean", "context.mean/max(1, context.n)"}});
    misread("divided-by-round", "the sum is divided by the round, not the count",
            {{"mean", "total/t"}, {"context.mean", "context.total/t"}});
    misread("sums-for-means", "it ranks by sums, not means",
            {{"mean", "total"}, {"context.mean", "context.total"}});
    misread("counts-from-one", "counts start at 1",
            {{"n", "n + 1"},
             {"mean", "total/(n + 1)"},
             {"context.n", "context.n + 1"},
             {"context.mean", "context.total/(context.n + 1)"}});
  }

  void add_bookkeeping_bugs() {
    misread("stale-indices", "only the action just played has its index refreshed",
            {{"t", "_kept + 1"}, {"round", "_kept + 1"}, {"completed", "max(1, _kept)"}},
            "played ? t : _kept");
    misread("zero-reward-uncounted", "a round that pays 0 is not counted",
            {{"n", "max(1, _kept)"}, {"mean", "total/max(1, _kept)"}},
            "_kept + (played && reward > 0)");
    misread("mean-with-old-count",
            "the running mean is updated with the old count, which loses the first reward",
            {{"mean", "_kept"}}, "played ? _kept + (reward - _kept)/max(1, n - 1) : _kept");
    misread("rewards-truncated", "rewards are cut to integers",
            {{"total", "_kept"}, {"mean", "_kept/max(1, n)"}}, "_kept + played*floor(reward)");
    add("no-reset", "tallies are kept from the run before", Flaws::Slip::no_reset);
    add("transposed-marginals", "the marginals are read transposed",
        Flaws::Slip::transposed_marginals);
  }

  static bool rewrite_calls(Syntax& formula, const char* function, const char* pattern) {
    bool has_changed = false;
    for (Syntax& operand : formula.operands)
      has_changed = rewrite_calls(operand, function, pattern) || has_changed;
    if (!formula.is(Syntax::Kind::call, function)) return has_changed;
    formula = from_pattern(pattern, {{"X", formula.operands[0]}, {"Y", formula.operands[1]}});
    return true;
  }

  void add_chance_bugs() {
    const auto misdraw = [this](const char* name, const char* description, const char* function,
                                const char* pattern) {
      Definition changed = original_;
      bool has_changed = false;
      changed.for_each_formula([&](const std::string& /*place*/, Syntax& formula) {
        has_changed = rewrite_calls(formula, function, pattern) || has_changed;
      });
      if (has_changed) add(name, description) = std::move(changed);
    };
    misdraw("plays-as-failures", "every play counts as a failure in the posterior", "beta",
            "beta(X, Y + X - 1)");
    misdraw("normal-for-beta", "the posterior is approximated by a normal", "beta",
            "normal(X/(X + Y), sqrt(X*Y/(X + Y + 1))/(X + Y))");
    misdraw("shared-draw", "all actions share one draw", "normal",
            "X + Y*sum_a(action == 0 ? normal(0, 1) : 0)");
    misread("weight-upside-down", "the importance weight is upside down",
            {{"probability", "1/probability"}});
  }

  static std::string in_phase(std::size_t phase) { return fmt::format(" in phase {}", phase + 1); }

  void add_choice_bugs(std::size_t phase) {
    if (original_.phases[phase].rule != Rule::maximise) return;
    const auto with_rule = [&](const char* name, const std::string& description,
                               const char* pattern) {
      add(name, description + in_phase(phase)).phases[phase].formula =
          from_pattern(pattern, {{"X", original_.phases[phase].formula}});
    };
    with_rule("unseen-without-bonus", "an unplayed action has index 0", "n < 1 ? 0 : X");
    with_rule("unseen-infinite", "an unplayed action comes first", "n < 1 ? inf : X");
    with_rule("unseen-nan", "an unplayed action's index is NaN, which the argmax passes over,",
              "n < 1 ? 0/0 : X");
    with_rule("loop-over-contexts", "the argmax looks at only Z actions", "action < Z ? X : -inf");
    with_rule("last-action-skipped", "the argmax leaves out the last action",
              "action < K - 1 ? X : -inf");
    with_rule("minimised", "the lowest index is played", "-X");
  }

  void add_phase_bugs(std::size_t phase) {
    const PhaseDefinition& original = original_.phases[phase];
    const auto place = static_cast<std::ptrdiff_t>(phase);
    auto& without = add("phase-dropped", fmt::format("phase {} is missing", phase + 1)).phases;
    without.erase(without.begin() + place);
    if (phase < without.size())
      without[phase].freeze.insert(without[phase].freeze.end(), original.freeze.begin(),
                                   original.freeze.end());
    if (!without.empty()) without.back().condition.reset();

    for (std::size_t i = 0; i < original.freeze.size(); ++i) {
      const auto thawed = [&](std::string name, const std::string& description) -> Definition& {
        Definition& changed = add(std::move(name), original.freeze[i].name + description);
        changed.phases[phase].freeze.erase(changed.phases[phase].freeze.begin() +
                                           static_cast<std::ptrdiff_t>(i));
        return changed;
      };
      thawed("never-frozen", " is computed anew in every round").lets.push_back(original.freeze[i]);
      if (phase + 1 < original_.phases.size())
        thawed("frozen-late", " is frozen a phase late")
            .phases[phase + 1]
            .freeze.push_back(original.freeze[i]);
    }
  }

  void add_test_bugs(std::size_t phase) {
    const PhaseDefinition& original = original_.phases[phase];
    const std::map<std::string, Syntax> parts{{"X", original.formula},
                                              {"C", original.condition.value_or(Syntax())},
                                              {"NEXT", original_.phases[phase + 1].formula}};
    const NamedFormula entered{"_entered", parse_formula("t")};
    const auto with_test = [&](const char* name, const std::string& description,
                               const char* pattern) -> PhaseDefinition& {
      PhaseDefinition& changed = add(name, description + in_phase(phase)).phases[phase];
      changed.condition = from_pattern(pattern, parts);
      changed.freeze.push_back(entered);
      return changed;
    };
    with_test("never-switches", "there is no test", "1");
    with_test("all-must-fail", "the test fails only when every action does", "max_a(C)");
    with_test("tests-first-action", "only the first action is tested", "action > 0 || C");
    with_test("tests-once", "the test runs only once", "t > _entered || C");
    with_test("first-test-skipped", "no test comes before the first move", "t == _entered || C");
    if (original.rule == Rule::maximise) {
      with_test("tests-leader-only", "only the leader is tested",
                "action != min_a(X < max_a(X) ? K : action) || C");
      with_test("tests-all-but-leader", "the leader is not tested",
                "action == min_a(X < max_a(X) ? K : action) || C");
    }
    if (original.rule == original_.phases[phase + 1].rule) {
      with_test("switch-not-for-good", "the switch is undone when the test passes again", "1")
          .formula = from_pattern("min_a(C) ? X : NEXT", parts);
    }
    auto& late =
        add("switch-a-round-late", "the switch takes effect a round late" + in_phase(phase)).phases;
    late.insert(late.begin() + static_cast<std::ptrdiff_t>(phase) + 1,
                {original.rule,
                 original.formula,
                 parse_formula("t == _entered"),
                 original.explore,
                 {entered}});
  }

  const Definition& original_;
  std::vector<BuggyDefinition> made_;
};

}  // namespace

std::vector<BuggyDefinition> with_each_bug_kind(const Definition& definition) {
  return BugMaker(definition).make_all();
}

}  // namespace banditcheck

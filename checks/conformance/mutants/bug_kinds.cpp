#include <banditcheck/checks/conformance/mutants/bug_kinds.hpp>
#include <banditcheck/checks/conformance/mutants/tally_bugs.hpp>

#include <banditcheck/checks/conformance/mutants/rewrites.hpp>
#include <banditcheck/checks/conformance/mutants/written_numbers.hpp>

#include <fmt/format.h>

#include <algorithm>

namespace banditcheck {
namespace {

class BugMaker {
 public:
  explicit BugMaker(const Definition& original)
      : original_(original), made_(with_each_patch(original)) {}

  std::vector<BuggyDefinition> make_all() {
    add_slips();
    for (std::size_t phase = 0; phase < original_.phases.size(); ++phase) {
      add_choice_bugs(phase);
      add_phase_bugs(phase);
      if (original_.phases[phase].condition) add_test_bugs(phase);
    }
    return std::move(made_);
  }

 private:
  Definition& add(std::string name, std::string description, Slip slip = Slip::none) {
    made_.push_back({original_, {std::move(name), std::move(description)}, slip});
    return made_.back().definition;
  }

  void add_slips() {
    add("no-reset", "tallies are kept from the run before", Slip::no_reset);
    add("transposed-marginals", "the marginals are read transposed", Slip::transposed_marginals);
    if (std::ranges::any_of(original_.phases, [](const PhaseDefinition& phase) {
          return phase.explore.has_value();
        })) {
      add("last-action-unexplored", "the random index never reaches the last action",
          Slip::last_action_left_out);
      add("leader-unexplored", "exploring leaves out the leader", Slip::leader_left_out);
    }
    if (std::ranges::count(original_.phases, Rule::weights, &PhaseDefinition::rule) > 0) {
      add("fresh-uniform", "each step of the cumulative sum meets a fresh uniform",
          Slip::fresh_uniform_at_each_step);
      add("rounded-chances", "the chances are rounded to hundredths", Slip::rounded_chances);
    }
  }

  [[nodiscard]] std::string in_phase(std::size_t phase) const {
    return original_.phases.size() == 1 ? "" : fmt::format(" in phase {}", phase + 1);
  }

  void add_choice_bugs(std::size_t phase) {
    if (original_.phases[phase].rule != Rule::maximise) return;
    const auto with_rule = [&](const char* name, const std::string& description,
                               const char* pattern) {
      add(name, description + in_phase(phase)).phases[phase].formula =
          from_pattern(pattern, {{"X", original_.phases[phase].formula}});
    };
    with_rule("unseen-without-bonus", "an unplayed action has index 0", "n < 1 ? 0 : X");
    with_rule("unseen-infinite", "an unplayed action comes first", "n < 1 ? inf : X");
    with_rule("unseen-nan", "an unplayed action's index is NaN, which the argmax passes over",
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

/// Much code has no first phase, and gives an unplayed action an infinite index. Some bugs then
/// spoil that too.
std::optional<Definition> with_infinite_first_index(Definition definition) {
  auto& phases = definition.phases;
  const std::string opening = to_text(phases.front().formula);
  const bool plays_each_once =
      opening == "n < 1" ||
      std::ranges::any_of(numbers_in(definition), [&](const WrittenNumber& number) {
        return number.value == 1 && opening == "n < " + number.name;
      });
  if (!plays_each_once || phases.size() != 2 || phases[0].rule != Rule::play ||
      phases[0].condition || !phases[0].freeze.empty() || !phases[1].freeze.empty() ||
      phases[1].rule != Rule::maximise || phases[1].explore)
    return {};
  phases.erase(phases.begin());
  phases[0].formula = from_pattern("n < 1 ? inf : X", {{"X", phases[0].formula}});
  return definition;
}

}  // namespace

std::vector<BuggyDefinition> with_each_known_bug(const Definition& definition,
                                                 RewardRange rewards) {
  constexpr std::array spoil_the_opening{"counts-from-one", "zero-reward-uncounted",
                                         "unseen-without-bonus", "unseen-nan",
                                         "loop-over-contexts"};
  std::vector<BuggyDefinition> made = BugMaker(definition).make_all();
  std::ranges::move(with_each_tally_bug(definition, rewards), std::back_inserter(made));
  if (const auto folded = with_infinite_first_index(definition)) {
    std::ranges::copy_if(BugMaker(*folded).make_all(), std::back_inserter(made),
                         [&](const BuggyDefinition& buggy) {
                           return std::ranges::count(spoil_the_opening, buggy.bug.name) > 0;
                         });
  }
  return made;
}

}  // namespace banditcheck

#include <banditcheck/checks/conformance/mutants/rewrites.hpp>
#include <banditcheck/checks/conformance/mutants/tally_bugs.hpp>

#include <fmt/format.h>

#include <algorithm>

namespace banditcheck {

namespace {

class TallyBugMaker {
 public:
  explicit TallyBugMaker(const Definition& original) : original_(original) {}

  std::vector<BuggyDefinition> make_all(RewardRange rewards) {
    if (original_.ridge) add_regression_bugs(*original_.ridge);
    if (original_.lateness.is_late()) add_lateness_bugs();
    if (original_.window) {
      add("window-off-by-one", "the window holds one outcome too many").window =
          from_pattern("X + 1", {{"X", *original_.window}});
      add("window-off-by-one", "the window holds one outcome too few").window =
          from_pattern("max(1, X - 1)", {{"X", *original_.window}});
    }
    add_discount_bug();
    if (rewards.low < 0)
      add("rewards-clipped", "negative rewards are cut to 0").flaw = Flaw::losses_clipped;
    if (rewards.high > 1)
      add("rewards-clipped", "rewards are cut to [0, 1]").flaw = Flaw::rewards_clipped;
    if (rewards.low < 0 || original_.ridge)
      with_rules("best-starts-from-zero",
                 "the search for the best starts from 0, so it takes the first action if no index "
                 "is positive",
                 "max_a(X) > 0 ? X : -action");
    return std::move(made_);
  }

 private:
  Definition& add(std::string name, std::string description) {
    made_.push_back({original_, {std::move(name), std::move(description)}});
    return made_.back().definition;
  }

  /// Changes each rule that maximises. X is a name, so that it is one draw however often it is
  /// used.
  void with_rules(std::string name, std::string description, const char* pattern) {
    Definition& changed = add(std::move(name), std::move(description));
    for (PhaseDefinition& phase : changed.phases) {
      if (phase.rule != Rule::maximise) continue;
      const std::string index = fmt::format("_index{}", &phase - changed.phases.data() + 1);
      changed.lets.push_back({index, phase.formula});
      phase.formula = from_pattern(pattern, {{"X", parse_formula(index)}});
    }
  }

  void with_forms(std::string name, std::string description,
                  const std::vector<Replacement>& replacements) {
    add(std::move(name), std::move(description))
        .for_each_formula([&](const std::string& place, Syntax& formula) {
          if (!place.ends_with(": play")) replace_matches(formula, replacements);
        });
  }

  void add_regression_bugs(const Syntax& ridge) {
    const std::map<std::string, Syntax> parts{{"LAMBDA", ridge}};
    add("inverse-starts-as-ridge", "the kept inverse starts as λI, not I/λ").ridge =
        from_pattern("1/LAMBDA", parts);
    with_forms("inverse-starts-as-ridge", "until an action is played, its inverse is λI, not I/λ",
               {{parse_formula("ridge.width"),
                 from_pattern("n < 1 ? LAMBDA*ridge.width : ridge.width", parts)}});
    with_rules("loop-over-features",
               "the argmax looks at only as many actions as there are features",
               "action < features.n ? X : -inf");
    with_rules("best-starts-from-minus-one",
               "the search for the best starts from -1, so it takes the first action if no index "
               "is above that",
               "max_a(X) > -1 ? X : -action");
    with_forms("prediction-clipped", "the predicted reward is cut to [0, 1]",
               {{parse_formula("ridge.mean"), parse_formula("min(1, max(0, ridge.mean))")},
                {parse_formula("shared.mean"), parse_formula("min(1, max(0, shared.mean))")}});
    add("update-without-denominator", "the rank-one update of the inverse lacks its denominator")
        .flaw = Flaw::update_without_denominator;
    add("stale-theta", "θ is computed before the latest reward is added").flaw =
        Flaw::theta_before_reward;
    add("stale-theta", "θ is computed before the inverse is updated").flaw =
        Flaw::theta_before_inverse;
    add("stale-theta", "θ is one update behind").flaw = Flaw::theta_before_update;
  }

  void add_lateness_bugs() {
    add("chance-at-learning",
        "a reward is divided by its action's chance at the time of learning, not of the move")
        .flaw = Flaw::chance_at_learning;
    add("credited-to-latest", "an outcome is credited to the latest move, not its own").flaw =
        Flaw::credited_to_latest_move;
    with_forms("pending-as-failures",
               "a move whose outcome has not come counts as a play that paid 0",
               {{parse_formula("n"), parse_formula("n + pending")},
                {parse_formula("mean"), parse_formula("total/max(1, n + pending)")}});
    // Much code counts a play when it is made, and that ends its opening too.
    add("pending-as-failures", "a play is counted when it is made, and its reward when that comes")
        .for_each_formula([](const std::string& /*place*/, Syntax& formula) {
          replace_matches(formula,
                          {{parse_formula("n"), parse_formula("n + pending")},
                           {parse_formula("mean"), parse_formula("total/max(1, n + pending)")}});
        });
    with_forms("clock-counts-moves", "the clock counts moves, not outcomes learned",
               {{parse_formula("completed"), parse_formula("max(1, t - 1)")}});
    if (original_.lateness.batch == 1) return;
    add("learns-at-once", "it does not wait for the end of a batch").lateness.batch = 1;
    ++add("batch-off-by-one", "a batch holds one outcome too many").lateness.batch;
    --add("batch-off-by-one", "a batch holds one outcome too few").lateness.batch;
  }

  /// Of the state that an update multiplies by a factor.
  void add_discount_bug() {
    Definition changed = original_;
    bool has_discount = false;
    for (StateDefinition& state : changed.states) {
      const std::map<std::string, Syntax> parts{{"KEPT", parse_formula(state.name)},
                                                {"UPDATE", state.update}};
      const auto has_form = [&](const char* form) {
        Syntax copy = state.update;
        return replace_matches(copy, {{from_pattern(form, parts), {}}}) && copy.operands.empty();
      };
      if (state.per != Per::action ||
          std::ranges::none_of(
              std::array{"X*KEPT + Y", "KEPT*X + Y", "X*(KEPT + Y)", "(KEPT + Y)*X"}, has_form))
        continue;
      state.update = from_pattern("played ? UPDATE : KEPT", parts);
      has_discount = true;
    }
    if (has_discount)
      add("only-played-discounted", "only the action just played is discounted") =
          std::move(changed);
  }

  const Definition& original_;
  std::vector<BuggyDefinition> made_;
};

}  // namespace

std::vector<BuggyDefinition> with_each_tally_bug(const Definition& definition,
                                                 RewardRange rewards) {
  return TallyBugMaker(definition).make_all(rewards);
}

}  // namespace banditcheck

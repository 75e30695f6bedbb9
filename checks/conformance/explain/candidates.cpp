#include <banditcheck/checks/conformance/explain/candidates.hpp>
#include <banditcheck/checks/conformance/explain/form.hpp>
#include <banditcheck/checks/conformance/mutants/bug_kinds.hpp>
#include <banditcheck/checks/conformance/mutants/deriver.hpp>
#include <banditcheck/checks/conformance/mutants/rewrites.hpp>
#include <banditcheck/checks/conformance/mutants/written_numbers.hpp>
#include <banditcheck/checks/policies/catalogue.hpp>

#include <algorithm>
#include <iterator>
#include <ranges>
#include <set>

namespace banditcheck {
namespace {

const std::vector<PolicyFile>& ordered_catalogue() {
  static const std::vector<PolicyFile> policies = [] {
    Strings names{"ucb1",    "ucb",     "c-ucb",          "hac-ucb", "hac-ucb-star",
                  "c-ucb-2", "uniform", "epsilon-greedy", "thompson"};
    for (const std::string& name : std::views::keys(catalogue())) {
      if (name != "constant" && std::ranges::count(names, name) == 0) names.push_back(name);
    }
    names.insert(names.end(), {"shared-lin-ucb:features=guess", "shared-lin-ts:features=guess"});
    std::vector<PolicyFile> read;
    std::ranges::transform(names, std::back_inserter(read), read_policy);
    return read;
  }();
  return policies;
}

bool could_be_given(const PolicyFile& policy, const DiagnosisRequest& request) {
  const FeatureShape needed = Terms{policy}.features();
  const FeatureShape shown = request.terms.features();
  return (request.needs_features ? needed == shown : needed <= shown) &&
         (request.has_contexts || !policy->reads.contexts());
}

void add_with_option(Diagnosis& shapes, Explanation shape, const std::string& let,
                     const std::string& value) {
  shape.base = shape.behaviour.policy = with_option(*shape.base, let, value);
  ++shape.steps;
  if (shape.base) shapes.push_back(std::move(shape));
}

/// In the first option that has a clock.
Diagnosis with_each_clock(const Explanation& policy) {
  const Definition& definition = policy.base->definition;
  const std::vector<Dial> dials = dials_in(definition);
  Diagnosis shapes{policy};
  for (const auto& [name, formula] : definition.lets) {
    if (!formula.operands.empty() && std::ranges::count(dials, name, &Dial::let) == 0) continue;
    for (const char* clock : {"completed", "round", "horizon"}) {
      const Syntax word = parse_formula(clock);
      const Syntax short_word = word.symbol == "round" ? parse_formula("t") : word;
      const std::string text = to_text(substitute(
          formula, {{"completed", word}, {"round", word}, {"horizon", word}, {"t", short_word}}));
      if (text != to_text(formula)) add_with_option(shapes, policy, name, text);
    }
    if (shapes.size() > 1) break;
  }
  return shapes;
}

/// The most plays that every action gets before any gets more, in all the runs.
std::size_t greatest_quota(const Episodes& runs) {
  constexpr std::size_t most = 1000;
  std::vector<bool> is_broken(most + 1);
  std::size_t longest = 0;
  for (const Episode& run : runs) {
    std::vector<std::size_t> plays(run.setup.actions);
    // By count: how many actions have reached it.
    std::vector<std::size_t> reached(std::min(most, run.rounds.size()) + 2);
    for (const Round& round : run.rounds) {
      const std::size_t before = plays[round.action]++;
      if (before > most) continue;
      if (before > 0 && reached[before] < plays.size()) is_broken[before] = true;
      if (++reached[before + 1] == plays.size() && plays.size() > 1)
        longest = std::max(longest, std::min(most, before + 1));
    }
  }
  while (longest > 0 && is_broken[longest]) --longest;
  return longest;
}

Diagnosis with_each_warm_start(const Explanation& policy, std::size_t quota) {
  Diagnosis shapes{policy};
  const std::vector<Dial> dials = dials_in(policy.base->definition);
  const auto warm = std::ranges::find(dials, "warm", &Dial::let);
  if (warm == dials.end()) return shapes;
  const bool has_words = policy.base->twin.has_value();
  for (const std::size_t plays : std::set<std::size_t>{0, std::min<std::size_t>(1, quota), quota}) {
    if (static_cast<double>(plays) == warm->written) continue;
    if (has_words && plays <= 1) {
      add_with_option(shapes, policy, "unseen", plays == 0 ? "clamp" : "first");
    } else {
      add_with_option(shapes, policy, "warm", std::to_string(plays));
    }
  }
  return shapes;
}

/// Much code has a constant where the catalogue has a schedule.
void add_constant_schedule(Diagnosis& shapes, const Explanation& policy) {
  for (const Dial& dial : dials_in(policy.base->definition)) {
    if (dial.factor_of && !dial.counts_plays) add_with_option(shapes, policy, dial.let, "1");
  }
}

/// And much has a falling chance to explore where the catalogue has a constant.
void add_falling_schedules(Diagnosis& shapes, const Explanation& policy) {
  const PhaseDefinition& last = policy.base->definition.phases.back();
  for (const Dial& dial : dials_in(policy.base->definition)) {
    if (dial.factor_of || last.rule != Rule::maximise || !last.explore ||
        !last.explore->is(Syntax::Kind::name, dial.let))
      continue;
    for (const char* schedule : {"min(1, 10/t)", "min(1, 1/sqrt(t))", "min(1, 1/log(t + 1))"})
      add_with_option(shapes, policy, dial.let, schedule);
  }
}

std::vector<Mutant> suspects_of(const PolicyFile& policy, Mistakes kind, RewardRange rewards) {
  try {
    return kind == Mistakes::known_bugs ? derive_known_bugs(policy, rewards)
                                        : derive_mutants(policy, rewards);
  } catch (const std::invalid_argument&) {
    return {};  // It is too large to have mutants.
  }
}

Explanation with_mistake(Explanation policy, const Mutant& mutant,
                         const DiagnosisRequest& request) {
  const bool is_of_definition = request.has_definition && policy.base == request.terms.policy;
  policy.kind = is_of_definition ? Explanation::Kind::mutant : Explanation::Kind::policy_with_bug;
  policy.behaviour = mutant;
  if (!mutant.bug || mutant.policy->name != mutant.bug->description)
    policy.change = mutant.policy->name;
  if (const Count batch = mutant.policy->lateness().batch; batch != policy.base->lateness().batch)
    policy.concessions.batch = batch;
  policy.steps += mutant.bug ? 1 : 2;
  return policy;
}

}  // namespace

Diagnosis catalogue_candidates(const DiagnosisRequest& request, bool is_random) {
  const CompiledPolicy& definition = *request.terms.policy;
  Diagnosis candidates;
  for (const PolicyFile& policy : ordered_catalogue()) {
    const bool is_wanted = policy->is_random == is_random && could_be_given(policy, request) &&
                           !(request.has_definition && policy->definition.takes_guess_as_features);
    const PolicyFile other = is_wanted ? with_lateness(policy, definition.lateness()) : nullptr;
    if (other && (!request.has_definition || other->digest != definition.digest))
      candidates.push_back({{other}});
  }
  return candidates;
}

Explanation constant_candidate(const Episodes& runs, const Terms& terms) {
  const Action action =
      runs.empty() || runs.front().rounds.empty() ? 0 : runs.front().rounds.front().action;
  return {{with_lateness(file_of({.family = Family::constant, .action = action}),
                         terms.policy->lateness())}};
}

Diagnosis in_each_shape(const Diagnosis& policies, const Episodes& runs) {
  const std::size_t quota = greatest_quota(runs);
  Diagnosis shapes;
  for (const Explanation& policy : policies) {
    Diagnosis timed = with_each_clock(policy);
    add_constant_schedule(timed, policy);
    add_falling_schedules(timed, policy);
    for (const Explanation& one : timed)
      std::ranges::move(with_each_warm_start(one, quota), std::back_inserter(shapes));
  }
  return shapes;
}

Diagnosis with_each_mistake(const Diagnosis& policies, Mistakes kind,
                            const DiagnosisRequest& request) {
  Diagnosis mistaken;
  for (const Explanation& policy :
       policies | std::views::take(request.tries_mistakes ? policies.size() : 0)) {
    request.terms.require_time();
    for (const Mutant& mutant : suspects_of(policy.base, kind, request.terms.domain.rewards)) {
      if (mutant.slip != Slip::no_reset && mutant.bug.has_value() == (kind == Mistakes::known_bugs))
        mistaken.push_back(with_mistake(policy, mutant, request));
    }
  }
  return mistaken;
}

Diagnosis with_each_slip(const Explanation& wrong) {
  Diagnosis slipped;
  for (const BuggyDefinition& buggy : with_each_known_bug(wrong.base->definition, {})) {
    if (buggy.slip < Slip::last_action_left_out) continue;
    Explanation& both = slipped.emplace_back(wrong);
    both.kind = Explanation::Kind::policy_with_bug;
    both.second_bug = wrong.behaviour.bug;
    both.behaviour.bug = buggy.bug;
    both.behaviour.slip = buggy.slip;
    ++both.steps;
  }
  return slipped;
}

Explanation with_batch(Explanation found, Count batch) {
  found.base = found.behaviour.policy = with_lateness(found.base, {batch});
  found.concessions.batch = batch;
  ++found.steps;
  return found;
}

}  // namespace banditcheck

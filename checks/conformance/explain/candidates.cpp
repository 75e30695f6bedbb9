#include <banditcheck/checks/conformance/explain/candidates.hpp>

#include <banditcheck/checks/conformance/explain/fit.hpp>
#include <banditcheck/checks/policies/catalogue.hpp>
#include <banditcheck/checks/text/text.hpp>

#include <algorithm>
#include <set>

namespace banditcheck {
namespace {

/// Options that a user can set, of which a file may have hundreds.
std::vector<WrittenNumber> options_in(const Definition& definition) {
  constexpr std::size_t most_options = 12;
  std::vector<WrittenNumber> numbers = numbers_in(definition);
  std::erase_if(numbers, [](const WrittenNumber& number) { return !number.is_option(); });
  if (numbers.size() > most_options) numbers.erase(numbers.begin() + most_options, numbers.end());
  return numbers;
}

std::vector<PolicyFile> with_each_clock(const PolicyFile& policy) {
  const Strings clocks{"horizon", "round", "completed"};
  std::vector<PolicyFile> forms{policy};
  for (const auto& [name, formula] : policy->definition.lets) {
    if (std::ranges::count(clocks, to_text(formula)) == 0) continue;
    for (const std::string& clock : clocks) {
      if (clock != to_text(formula)) forms.push_back(with_option(*policy, name, clock));
    }
    break;
  }
  return forms;
}

}  // namespace

Diagnosis catalogue_candidates(const CompiledPolicy& policy, bool has_contexts) {
  Diagnosis candidates;
  for (const auto& [name, text] : catalogue()) {
    const PolicyFile other = with_lateness(read_policy(name), policy.lateness());
    if (name != "constant" && other->is_random == policy.is_random &&
        (policy.takes_features() || !other->takes_features()) && other->digest != policy.digest &&
        (has_contexts || !other->reads.contexts()))
      candidates.push_back({{other}});
  }
  // The paper's come first.
  std::ranges::sort(candidates, {}, [](const Explanation& one) {
    return std::pair(!one.behaviour.policy->twin, one.behaviour.policy->name);
  });
  return candidates;
}

Diagnosis fitted_candidates(const Diagnosis& forms, const std::vector<Episode>& runs,
                            const Terms& terms) {
  Diagnosis fitted;
  std::set<std::string> tried;
  for (const Explanation& form : forms) {
    for (const PolicyFile& policy : with_each_clock(form.behaviour.policy)) {
      if (!tried.insert(policy->digest).second) continue;
      for (const WrittenNumber& number : options_in(policy->definition)) {
        const auto fit = fit_number({policy}, number, runs, terms);
        if (const PolicyFile changed =
                fit ? with_option(*policy, number.name, fit->value) : nullptr;
            fit && changed)
          fitted.push_back({.behaviour = {changed},
                            .fit = NumberRange{option_name_of(number.name), fit->range}});
      }
    }
  }
  return fitted;
}

Diagnosis fitted_bugs(std::span<const Mutant> mutants, const std::vector<Episode>& runs,
                      const Terms& terms) {
  Diagnosis fitted;
  for (const Mutant& mutant : mutants) {
    if (!mutant.bug) continue;
    for (const WrittenNumber& number : options_in(terms.policy->definition)) {
      const auto fit = fit_number(mutant, number, runs, terms);
      const PolicyFile named = fit ? with_option(*terms.policy, number.name, fit->value) : nullptr;
      if (!fit || !named) continue;
      Mutant both = mutant;
      both.policy = std::make_shared<CompiledPolicy>(
          named->name,
          with_formula(mutant.policy->definition, number.place, parse_formula(fit->value)));
      fitted.push_back({both, Explanation::Kind::policy_with_bug,
                        NumberRange{option_name_of(number.name), fit->range}});
    }
  }
  return fitted;
}

}  // namespace banditcheck

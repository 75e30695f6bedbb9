#include <banditcheck/checks/conformance/explain/explanation_text.hpp>

#include <fmt/format.h>

#include <cmath>
#include <map>

namespace banditcheck {
namespace {

std::string describe_fit(const NumberRange& fit) {
  const auto [low, high] = fit.values;
  const int digits = high - low > 0.02 * std::abs(low) ? 3 : 7;
  if (std::isinf(high))
    return fmt::format("any {} from {} up", fit.name, rounded_down(low, digits));
  if (std::isinf(low)) return fmt::format("any {} up to {}", fit.name, rounded_up(high, digits));
  return fmt::format("any {} in [{}, {}]", fit.name, rounded_down(low, digits),
                     rounded_up(high, digits));
}

/// Names the smallest part that holds all of the difference.
std::string describe_difference(const Syntax& right, const Syntax& wrong) {
  std::vector<std::size_t> differing;
  const bool has_same_top = wrong.is(right.kind, right.symbol) &&
                            wrong.relations == right.relations &&
                            wrong.operands.size() == right.operands.size();
  for (std::size_t i = 0; has_same_top && i < right.operands.size(); ++i) {
    if (to_text(right.operands[i]) != to_text(wrong.operands[i])) differing.push_back(i);
  }
  if (differing.size() == 1)
    return describe_difference(right.operands[differing[0]], wrong.operands[differing[0]]);
  return fmt::format("it has `{}` where `{}` belongs", to_text(wrong), to_text(right));
}

std::string describe_miswriting(Definition right, Definition wrong) {
  std::map<std::string, Syntax> formulas;
  right.for_each_formula(
      [&](const std::string& place, Syntax& formula) { formulas[place] = formula; });
  std::string text;
  wrong.for_each_formula([&](const std::string& place, Syntax& formula) {
    if (formulas.contains(place) && to_text(formulas.at(place)) != to_text(formula))
      text = describe_difference(formulas.at(place), formula);
  });
  return text;
}

/// As "`scale` is 1, not 2". Empty if more than their options differ.
std::string describe_options(const Definition& meant, Definition found) {
  if (found.phases.size() != meant.phases.size()) return "";
  Strings differences;
  for (NamedFormula& let : found.lets) {
    const auto own = std::ranges::find(meant.lets, let.name, &NamedFormula::name);
    if (own == meant.lets.end()) return "";
    if (to_text(own->formula) != to_text(let.formula))
      differences.push_back(fmt::format("`{}` is {}, not {}", option_name_of(let.name),
                                        to_text(let.formula), to_text(own->formula)));
    let.formula = own->formula;
  }
  return describe_miswriting(meant, std::move(found)).empty() ? join(differences, ", and ") : "";
}

std::string describe_bug(const KnownBug& bug) {
  return fmt::format("{} (the known bug {})", bug.description, bug.name);
}

std::string quoted_policy(const CompiledPolicy& policy) {
  return policy.twin ? policy.name : "`" + policy.name + "`";
}

std::string describe_behaviour(const Explanation& explanation) {
  const std::string change = explanation.change.empty() ? "" : "`" + explanation.change + "`";
  if (explanation.kind == Explanation::Kind::symptom)
    return explanation.steps == 0 ? ""
                                  : "its moves are those of " + quoted_policy(*explanation.base);
  if (explanation.kind == Explanation::Kind::mutant)
    return change.empty() ? "" : "it behaves as " + change;
  const std::string fits = describe_fits(explanation);
  const bool is_otherwise =
      explanation.kind == Explanation::Kind::policy_with_bug && change.empty();
  return fmt::format("{}it behaves as {}{}{}", is_otherwise ? "otherwise " : "",
                     quoted_policy(*explanation.base), fits.empty() ? "" : " (" + fits + ")",
                     change.empty() ? "" : " with " + change);
}

}  // namespace

std::string cause_of(const Explanation& explanation, const PolicyFile& definition) {
  const auto& bug = explanation.behaviour.bug;
  Strings causes;
  if (explanation.second_bug) {
    causes.push_back(describe_bug(*explanation.second_bug));
  } else if (!explanation.change.empty() && (!bug || explanation.behaviour.slip != Slip::none)) {
    causes.push_back(describe_miswriting(explanation.base->definition,
                                         explanation.behaviour.policy->definition));
  }
  if (bug) causes.push_back(describe_bug(*bug));
  if (!bug && !explanation.synonyms.empty())
    causes.push_back(describe_bug(explanation.synonyms.front()));
  if (causes.empty() && definition && explanation.kind == Explanation::Kind::policy)
    causes.push_back(describe_options(definition->definition, explanation.base->definition));
  const auto& [batch, warm_start, tolerance] = explanation.concessions;
  if (batch > 1 && !bug)
    causes.push_back(
        fmt::format("it learns in batches, only after every {} rounds", with_commas(batch)));
  if (warm_start > 0)
    causes.push_back(fmt::format("its first {} round(s) follow another rule", warm_start));
  if (tolerance > 0)
    causes.emplace_back(explanation.base->is_random
                            ? "its chances are rounded, or computed roughly"
                            : "its numbers are rough, as in single precision, in a rounded log or "
                              "where a root is cut short");
  std::erase(causes, "");
  return join(causes, ", and ");
}

std::string describe_fits(const Explanation& explanation) {
  Strings ranges;
  for (const NumberRange& fit : explanation.fits) ranges.push_back(describe_fit(fit));
  return ranges.empty() ? "" : join(ranges, ", and ") + " fits";
}

std::string describe(const Explanation& explanation, const PolicyFile& definition) {
  if (explanation.kind == Explanation::Kind::itself)
    return "it follows the definition but for a tie or a near-tie, which rounding in doubles can "
           "break otherwise";
  Strings parts{cause_of(explanation, definition), describe_behaviour(explanation)};
  std::erase(parts, "");
  const Strings flags = explanation.concessions.flags();
  return join(parts, ": ") + (flags.empty() ? "" : "; give " + join(flags, " "));
}

Strings known_bugs_in(const Explanation& explanation) {
  Strings names;
  for (const auto& bug : {explanation.behaviour.bug, explanation.second_bug}) {
    if (bug) names.push_back(bug->name);
  }
  for (const KnownBug& bug : explanation.synonyms) names.push_back(bug.name);
  return names;
}

}  // namespace banditcheck

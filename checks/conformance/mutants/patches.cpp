#include <banditcheck/checks/conformance/mutants/patches.hpp>

#include <banditcheck/checks/conformance/mutants/rewrites.hpp>
#include <banditcheck/checks/text/json.hpp>

#include <algorithm>

namespace banditcheck {
namespace {

struct Patch {
  KnownBug bug;
  std::vector<Replacement> replacements;
  std::vector<StateDefinition> states;
  std::vector<NamedFormula> freeze;
  bool is_after_test;
  bool only_explains = false;
  std::optional<std::pair<Rule, Syntax>> last_rule = {};
};

std::vector<NamedFormula> formulas_under(const Json& entry, std::string_view key) {
  std::vector<NamedFormula> formulas;
  if (const Json* found = entry.find(key)) {
    for (const auto& [name, text] : found->object())
      formulas.push_back({name, parse_formula(text.string())});
  }
  return formulas;
}

Patch read_patch(const Json& entry) {
  const bool is_after_test = entry.find("freeze_after_test") != nullptr;
  Patch patch{{entry.at("name").string(), entry.at("about").string()},
              {},
              {},
              formulas_under(entry, is_after_test ? "freeze_after_test" : "freeze_at_test"),
              is_after_test};
  for (const auto& [form, replacement] : formulas_under(entry, "replace"))
    patch.replacements.emplace_back(parse_formula(form), replacement);
  for (const Rule rule : {Rule::maximise, Rule::weights}) {
    if (const Json* formula = entry.find(name_of(rule)))
      patch.last_rule = {rule, parse_formula(formula->string())};
  }
  for (const bool is_per_context : {false, true}) {
    for (const auto& [name, update] :
         formulas_under(entry, is_per_context ? "context_state" : "state"))
      patch.states.push_back({name, {}, update, is_per_context ? Per::context : Per::action});
  }
  return patch;
}

const std::vector<Patch>& all_patches() {
  static const std::vector<Patch> patches = [] {
    const std::map<std::string, std::string_view> files{
#include <patches.inc>
    };
    std::vector<Patch> read;
    for (const auto& [name, text] : files) {
      const Json file = parse_json(text);
      for (const Json& entry : file.at("bugs").array())
        read.emplace_back(read_patch(entry)).only_explains = file.find("only_explains") != nullptr;
    }
    return read;
  }();
  return patches;
}

std::optional<Definition> with_last_rule(Definition definition, Rule rule, const Syntax& pattern) {
  PhaseDefinition& phase = definition.phases.back();
  const bool mixes_itself = names_word(pattern, "E");
  if (phase.rule != rule || (mixes_itself && !phase.explore)) return {};
  phase.formula =
      substitute(pattern, {{"X", phase.formula}, {"E", phase.explore.value_or(Syntax())}});
  if (mixes_itself) phase.explore.reset();
  return definition;
}

std::optional<Definition> patched(Definition definition, const Patch& patch) {
  if (patch.last_rule)
    return with_last_rule(std::move(definition), patch.last_rule->first, patch.last_rule->second);
  auto& phases = definition.phases;
  auto frozen_in = std::ranges::find_if(
      phases, [](const PhaseDefinition& phase) { return phase.condition.has_value(); });
  if (!patch.freeze.empty() && frozen_in == phases.end()) return {};
  if (patch.is_after_test) ++frozen_in;
  std::string changed;
  definition.for_each_formula([&](const std::string& place, Syntax& formula) {
    const bool is_spared =
        patch.is_after_test ? &formula != &frozen_in->formula : place.ends_with(": play");
    if (!is_spared && replace_matches(formula, patch.replacements))
      changed += to_text(formula) + " ";
  });
  if (changed.empty()) return {};
  std::ranges::copy_if(
      patch.states, std::back_inserter(definition.states),
      [&](const StateDefinition& state) { return changed.find(state.name) != std::string::npos; });
  for (const NamedFormula& frozen : patch.freeze) frozen_in->freeze.push_back(frozen);
  return definition;
}

std::vector<BuggyDefinition> with_patches(const Definition& definition, bool only_explaining) {
  std::vector<BuggyDefinition> made;
  for (const Patch& patch : all_patches()) {
    if (patch.only_explains != only_explaining) continue;
    if (auto changed = patched(definition, patch)) made.push_back({std::move(*changed), patch.bug});
  }
  return made;
}

}  // namespace

std::vector<BuggyDefinition> with_each_patch(const Definition& definition) {
  return with_patches(definition, false);
}

std::vector<BuggyDefinition> with_each_further_patch(const Definition& definition) {
  return with_patches(definition, true);
}

}  // namespace banditcheck

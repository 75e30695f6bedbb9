#include <banditcheck/checks/policies/definition_json.hpp>

#include <array>

namespace banditcheck {
namespace {

Json::Object formulas_json(const std::vector<NamedFormula>& formulas) {
  Json::Object json;
  for (const auto& [name, formula] : formulas) json.push_back({name, to_text(formula)});
  return json;
}

Json::Object states_json(const std::vector<StateDefinition>& states) {
  constexpr std::array owners{"action", "context", "run"};
  Json::Object json;
  for (const StateDefinition& state : states) {
    Json::Object parts{{"start", to_text(state.start)}, {"update", to_text(state.update)}};
    if (state.per != Per::action)
      parts.push_back({"per", owners.at(static_cast<std::size_t>(state.per))});
    json.push_back({state.name, std::move(parts)});
  }
  return json;
}

Json::Object phase_json(const PhaseDefinition& phase) {
  Json::Object json;
  if (!phase.freeze.empty()) json.push_back({"freeze", formulas_json(phase.freeze)});
  json.push_back({std::string(name_of(phase.rule)), to_text(phase.formula)});
  if (phase.condition) json.push_back({"while", to_text(*phase.condition)});
  if (phase.explore) json.push_back({"explore", to_text(*phase.explore)});
  return json;
}

}  // namespace

Json file_json(const Definition& definition, const std::string& about) {
  Json::Object json{{"format", 1}, {"about", about}};
  if (!definition.lets.empty()) json.push_back({"let", formulas_json(definition.lets)});
  if (definition.ridge) json.push_back({"ridge", to_text(*definition.ridge)});
  if (definition.takes_guess_as_features) json.push_back({"features", "guess"});
  if (definition.window) json.push_back({"window", to_text(*definition.window)});
  if (!definition.states.empty()) json.push_back({"state", states_json(definition.states)});
  Json::Array phases;
  for (const PhaseDefinition& phase : definition.phases) phases.emplace_back(phase_json(phase));
  json.push_back({"phases", std::move(phases)});
  return json;
}

}  // namespace banditcheck

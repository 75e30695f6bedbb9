#include "support/generated/definition.hpp"

namespace banditcheck::generated {
namespace {

std::string key_of(Rule rule) {
  if (rule == Rule::kPlay) return "play";
  return rule == Rule::kMaximise ? "maximise" : "weights";
}

std::string json_member(const std::string& key, const std::string& value) {
  return '"' + key + "\": " + value;
}

std::string json_member(const std::string& key, const Formula& formula) {
  return json_member(key, formula.is_number() ? formula.head : '"' + to_text(formula) + '"');
}

std::string joined(const std::vector<std::string>& items, const char* separator) {
  std::string text;
  for (const std::string& item : items) {
    if (!text.empty()) text += separator;
    text += item;
  }
  return text;
}

std::string json_object(const std::vector<std::string>& members) {
  return "{" + joined(members, ", ") + "}";
}

std::string names_json(const std::vector<NamedFormula>& names) {
  std::vector<std::string> members;
  members.reserve(names.size());
  for (const auto& [name, formula] : names) members.push_back(json_member(name, formula));
  return json_object(members);
}

std::string state_json(const std::vector<StateDefinition>& state) {
  std::vector<std::string> members;
  for (const StateDefinition& value : state) {
    std::vector body{json_member("start", value.start), json_member("update", value.update)};
    if (value.per == Scope::kRun) body.emplace_back(R"("per": "run")");
    if (value.per == Scope::kContext) body.emplace_back(R"("per": "context")");
    members.push_back(json_member(value.name, json_object(body)));
  }
  return "{\n    " + joined(members, ",\n    ") + "\n  }";
}

std::string phases_json(const std::vector<PhaseDefinition>& phases) {
  std::vector<std::string> objects;
  for (const PhaseDefinition& phase : phases) {
    std::vector<std::string> members;
    if (!phase.freeze.empty()) members.push_back(json_member("freeze", names_json(phase.freeze)));
    members.push_back(json_member(key_of(phase.rule), phase.formula));
    if (phase.explore) members.push_back(json_member("explore", *phase.explore));
    if (phase.lasts_while) members.push_back(json_member("while", *phase.lasts_while));
    objects.push_back(json_object(members));
  }
  return "[\n    " + joined(objects, ",\n    ") + "\n  ]";
}

}  // namespace

std::vector<Site> sites_of(Definition& definition) {
  std::vector<Site> sites;
  sites.reserve(definition.let.size());
  for (auto& [name, formula] : definition.let) sites.push_back({"let " + name, &formula});
  for (StateDefinition& value : definition.state) {
    sites.push_back({"the start of " + value.name, &value.start});
    sites.push_back({"the update of " + value.name, &value.update});
  }
  int number = 0;
  for (PhaseDefinition& phase : definition.phases) {
    const std::string prefix = "phase " + std::to_string(++number) + "'s ";
    sites.push_back({prefix + key_of(phase.rule), &phase.formula});
    if (phase.lasts_while) sites.push_back({prefix + "while", &*phase.lasts_while});
    if (phase.explore) sites.push_back({prefix + "explore", &*phase.explore});
    for (auto& [name, formula] : phase.freeze) sites.push_back({prefix + name, &formula});
  }
  if (definition.ridge) sites.push_back({"the ridge", &*definition.ridge});
  if (definition.window) sites.push_back({"the window", &*definition.window});
  return sites;
}

std::string to_json(const Definition& definition) {
  std::vector<std::string> members;
  if (!definition.let.empty()) members.push_back(json_member("let", names_json(definition.let)));
  if (definition.ridge) members.push_back(json_member("ridge", *definition.ridge));
  if (definition.guess_as_features) members.emplace_back(R"("features": "guess")");
  if (definition.window) members.push_back(json_member("window", *definition.window));
  if (!definition.state.empty()) {
    members.push_back(json_member("state", state_json(definition.state)));
  }
  members.push_back(json_member("phases", phases_json(definition.phases)));
  return "{\n  " + joined(members, ",\n  ") + "\n}\n";
}

}  // namespace banditcheck::generated

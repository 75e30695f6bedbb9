#include <algorithm>
#include <banditcheck/checks/policies/definition.hpp>
#include <banditcheck/checks/text/errors.hpp>
#include <banditcheck/checks/text/fields.hpp>
#include <banditcheck/checks/text/named_options.hpp>
#include <banditcheck/checks/text/text.hpp>
#include <locale>

namespace banditcheck {
namespace {

Syntax formula_in(const Json& value) {
  if (!value.is<Json::Number>() && !value.is<std::string>())
    refuse("expected a formula: a string or a number");
  return at_place(quote(value.numeral()), [&] { return parse_formula(value.numeral()); });
}

Syntax formula_at(const Fields& fields, const std::string& key) {
  const Json& value = fields[key];
  return at_place(key, [&] { return formula_in(value); });
}

void require_plain_name(const std::string& name) {
  const auto is_plain = [](char c) { return c == '_' || std::isalnum(c, std::locale::classic()); };
  if (name.empty() || !std::ranges::all_of(name, is_plain) ||
      std::isdigit(name.front(), std::locale::classic())) {
    refuse("{} is not a name: use letters, digits and _", quote(name));
  }
}

/// Calls `read` on each member of an object whose keys are the user's own names.
void for_each_named(const Fields& fields, const std::string& key,
                    const std::function<void(const Json::Member&)>& read) {
  constexpr std::size_t most_names = 500;
  if (!fields.has(key)) return;
  at_place(key, [&] {
    const Json::Object& members = fields[key].object();
    if (members.size() > most_names) refuse("past the limit of {} names", most_names);
    for (const Json::Member& member : members) {
      require_plain_name(member.key);
      if (std::ranges::count(members, member.key, &Json::Member::key) > 1)
        refuse("{} appears twice", quote(member.key));
      at_place(member.key, [&] { read(member); });
    }
  });
}

std::vector<NamedFormula> named_formulas(const Fields& fields, const std::string& key) {
  std::vector<NamedFormula> formulas;
  for_each_named(fields, key, [&](const Json::Member& member) {
    formulas.push_back({member.key, formula_in(member.value)});
  });
  return formulas;
}

/// The place of a key's word among those that it may be, in any letter case.
std::size_t word_at(const Fields& fields, const std::string& key, const Strings& words) {
  return at_place(key, [&] {
    const std::string word = lower_case(trim(fields[key].string()));
    const auto found = std::ranges::find(words, word);
    if (found == words.end()) refuse("expected {}, found {}", join(words, " or "), quote(word));
    return static_cast<std::size_t>(found - words.begin());
  });
}

StateDefinition read_state(const Json::Member& member) {
  const Fields parts(member.value, {"start", "update", "per"});
  return {
      member.key, parts.has("start") ? formula_at(parts, "start") : Syntax(),
      formula_at(parts, "update"),
      parts.has("per") ? Per(word_at(parts, "per", {"action", "context", "run"})) : Per::action};
}

PhaseDefinition read_phase(const Json& object) {
  const Fields fields(
      object, {"play", "maximise", "maximize", "weights", "while", "explore", "freeze", "about"});
  PhaseDefinition phase{.freeze = named_formulas(fields, "freeze")};
  int rules = 0;
  for (const auto& [key, rule] : {std::pair{"play", Rule::play},
                                  {"maximise", Rule::maximise},
                                  {"maximize", Rule::maximise},
                                  {"weights", Rule::weights}}) {
    if (!fields.has(key)) continue;
    ++rules;
    phase.rule = rule;
    phase.formula = formula_at(fields, key);
  }
  if (rules != 1) refuse("it needs exactly one of play, maximise and weights");
  if (fields.has("while")) phase.condition = formula_at(fields, "while");
  if (fields.has("explore")) phase.explore = formula_at(fields, "explore");
  return phase;
}

}  // namespace

std::string_view name_of(Rule rule) {
  constexpr std::array names{"play", "maximise", "weights"};
  return names.at(static_cast<std::size_t>(rule));
}

void Definition::for_each_formula(const std::function<void(const std::string&, Syntax&)>& visit) {
  for (auto& [name, formula] : lets) visit("let: " + name, formula);
  for (std::size_t i = 0; i < phases.size(); ++i) {
    PhaseDefinition& phase = phases[i];
    const auto place = [i](std::string_view key) {
      return fmt::format("phase {}: {}", i + 1, key);
    };
    for (auto& [name, formula] : phase.freeze) visit(place("freeze: " + name), formula);
    if (phase.condition) visit(place("while"), *phase.condition);
    visit(place(name_of(phase.rule)), phase.formula);
    if (phase.explore) visit(place("explore"), *phase.explore);
  }
  if (ridge) visit("ridge", *ridge);
  if (window) visit("window", *window);
  for (auto& [name, start, update, per] : states) {
    visit("state: " + name + ": start", start);
    visit("state: " + name + ": update", update);
  }
}

Definition read_definition(const Json& document) {
  constexpr std::size_t most_phases = 32;
  const Fields fields(document, {"format", "about", "notes", "source", "let", "phases", "state",
                                 "ridge", "features", "window", "$schema"});
  if (fields.has("format")) require_known_format(fields["format"]);
  Definition definition{named_formulas(fields, "let"), {}, {}};
  const Json& list = fields["phases"];
  const Json::Array& phases =
      at_place("phases", [&]() -> const Json::Array& { return list.array(); });
  if (phases.empty() || phases.size() > most_phases)
    refuse("phases: there must be from 1 to {}", most_phases);
  for (const Json& phase : phases) {
    definition.phases.push_back(at_place(fmt::format("phase {}", definition.phases.size() + 1),
                                         [&] { return read_phase(phase); }));
  }
  for_each_named(fields, "state", [&](const Json::Member& member) {
    definition.states.push_back(read_state(member));
  });
  if (fields.has("ridge")) definition.ridge = formula_at(fields, "ridge");
  if (fields.has("window")) definition.window = formula_at(fields, "window");
  definition.takes_guess_as_features =
      fields.has("features") && word_at(fields, "features", {"guess", "given"}) == 0;
  if (fields.has("features") && !definition.ridge)
    refuse(R"(features: only a regression reads them; add "ridge": 1)");
  return definition;
}

std::string option_name_of(std::string let) {
  if (let.size() > 1 && let.ends_with('_')) let.pop_back();
  return let;
}

void replace_lets(Definition& definition, std::string_view options) {
  Strings names;
  for (const NamedFormula& let : definition.lets) names.push_back(option_name_of(let.name));
  Strings replaced;
  for (const std::string& option : split_options(options)) {
    const std::size_t equals = option.find('=');
    if (equals == std::string::npos) refuse("expected name=value, found {}", quote(option));
    const std::string name(trim(std::string_view(option).substr(0, equals)));
    auto let = std::ranges::find(definition.lets, name, &NamedFormula::name);
    if (let == definition.lets.end() && name == "features" && definition.ridge) {
      if (trim(option.substr(equals + 1)) != "guess")
        refuse("features: expected guess; their number is set by --features");
      definition.takes_guess_as_features = true;
      continue;
    }
    if (let == definition.lets.end())
      let = std::ranges::find(definition.lets, name + "_", &NamedFormula::name);
    if (let == definition.lets.end())
      refuse("it has no option {}; {}", quote(name), suggest(name, names));
    if (std::ranges::count(replaced, name) > 0) refuse("{} is given twice", quote(name));
    replaced.push_back(name);
    let->formula = at_place(name, [&] { return formula_in(option.substr(equals + 1)); });
  }
}

}  // namespace banditcheck

#include "support/generated/draft.hpp"

#include <algorithm>
#include <sstream>
#include <stdexcept>
#include <utility>

namespace banditcheck::generated {
namespace {

const std::vector<Production>& all_productions() {
  static const std::vector<Production> productions = [] {
    std::vector<Production> all = quantity_productions();
    for (const Production& production : phase_productions()) all.push_back(production);
    for (const Production& production : deployed_productions()) all.push_back(production);
    return all;
  }();
  return productions;
}

}  // namespace

PhaseDefinition& Draft::add_phase(Rule rule, std::string_view symbol) {
  PhaseDefinition& phase = definition_.phases.emplace_back();
  phase.rule = rule;
  phase.formula = write(symbol);
  return phase;
}

std::string Draft::expand(std::string_view symbol) {
  std::vector<const Production*> tickets;
  for (const Production& production : all_productions()) {
    if (production.symbol == symbol && (production.needs & ~allowed_) == 0) {
      tickets.insert(tickets.end(), production.weight, &production);
    }
  }
  if (tickets.empty()) throw std::logic_error("no production of " + std::string(symbol));
  const Production* chosen = dice_.pick(tickets);
  used_ |= chosen->needs;
  return fill(chosen->text);
}

std::string Draft::fill(std::string_view text) {
  std::string filled = "(";
  for (auto open = text.find('{'); open != std::string_view::npos; open = text.find('{')) {
    const std::size_t close = text.find('}');
    filled += text.substr(0, open);
    filled += fill_hole(text.substr(open + 1, close - open - 1));
    text.remove_prefix(close + 1);
  }
  return filled.append(text) + ")";
}

std::string Draft::fill_hole(std::string_view hole) {
  const std::string rest(hole.substr(1));
  switch (hole[0]) {
    case '#':
      return number(rest, false);
    case '!':
      return number(rest, true);
    case '=':
      return shared(rest);
    case '^':
      return frozen(rest);
    case '@':
      return state(rest);
    default:
      return part(std::string(hole));
  }
}

std::string Draft::number(std::string_view hole, bool always_named) {
  std::istringstream words{std::string(hole)};
  std::string name;
  words >> name;
  if (has_name(name)) return name;
  std::vector<std::string> values;
  for (std::string value; words >> value;) values.push_back(value);
  std::string value = dice_.pick(values);
  if (!always_named && dice_.percent(55)) return value;
  names_.insert(name);
  definition_.let.push_back({name, {value}});
  return name;
}

std::string Draft::part(const std::string& symbol) {
  std::string text = expand(symbol);
  const bool worth_naming = symbol == "bonus" || symbol == "pooled" || symbol == "penalty" ||
                            symbol == "distance" || symbol == "rate";
  if (!worth_naming || dice_.percent(70) || !names_.insert(symbol).second) return text;
  definition_.let.push_back({symbol, parse_formula(text)});
  return symbol;
}

std::string Draft::shared(const std::string& symbol) {
  if (names_.insert(symbol).second) {
    Formula formula = write_for_any_round("{" + symbol + "}");
    definition_.let.push_back({symbol, std::move(formula)});
  }
  return symbol;
}

std::string Draft::frozen(const std::string& symbol) {
  std::vector<NamedFormula>& freeze = definition_.phases.back().freeze;
  const bool frozen_here =
      std::ranges::any_of(freeze, [&](const NamedFormula& value) { return value.name == symbol; });
  if (frozen_here || (has_name(symbol) && dice_.percent(40))) return symbol;
  std::string name = symbol;
  if (has_name(name)) name += std::to_string(definition_.phases.size());
  if (names_.insert(name).second) freeze.push_back({name, write(symbol)});
  return name;
}

std::string Draft::state(const std::string& name) {
  if (!names_.insert(name).second) return name;
  std::vector<StateRecipe> recipes = state_recipes();
  for (const StateRecipe& recipe : deployed_state_recipes()) recipes.push_back(recipe);
  std::erase_if(recipes, [&](const StateRecipe& recipe) { return recipe.name != name; });
  const StateRecipe recipe = dice_.pick(recipes);
  Formula start = write_for_any_round(recipe.start);
  Formula update = write_for_any_round(recipe.update);
  definition_.state.push_back(
      {name, std::move(start), std::move(update), recipe.whole, recipe.per});
  return name;
}

Formula Draft::write_for_any_round(std::string_view text) {
  const int allowed = std::exchange(allowed_, allowed_ & ~kWarm);
  Formula formula = parse_formula(fill(text));
  allowed_ = allowed;
  return formula;
}

}  // namespace banditcheck::generated

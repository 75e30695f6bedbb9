#include "support/generated/slips.hpp"

#include <cmath>
#include <map>
#include <sstream>
#include <string_view>
#include <utility>
#include <vector>

#include "support/generated/deployed_faults.hpp"

namespace banditcheck::generated {
namespace {

/// What a node of a formula could be miswritten as.
using Miswriting = std::vector<Formula> (*)(const Formula&);
using Confusions = std::map<std::string_view, std::vector<const char*>>;

std::vector<Formula> wrong_numbers(const Formula& node) {
  if (!node.is_number()) return {};
  const double x = std::stod(node.head);
  std::vector<double> values = {2 * x, x / 2, 1.2 * x, x / 10};
  if (x == std::floor(x)) values = {x + 1, x - 1, 2 * x};
  std::vector<Formula> wrong;
  for (const double value : values) {
    std::ostringstream text;
    text << value;
    if (value >= 0 && value != x) wrong.push_back({text.str()});
  }
  return wrong;
}

std::vector<Formula> confused(const Formula& node, const Confusions& confusions) {
  const auto found = confusions.find(node.head);
  if (found == confusions.end()) return {};
  std::vector<Formula> wrong;
  for (const char* head : found->second) wrong.push_back({head, node.args, node.chained});
  return wrong;
}

std::vector<Formula> wrong_operators(const Formula& node) {
  // clang-format off
  static const Confusions confusions = {
      {"+", {"-"}}, {"-", {"+"}}, {"*", {"/", "+"}}, {"/", {"*"}}, {"^", {"*"}}, {"**", {"*"}},
      {"<", {"<=", ">"}}, {"<=", {"<", ">="}}, {">", {">=", "<"}}, {">=", {">", "<="}},
      {"==", {"!=", ">="}}, {"!=", {"=="}}, {"&&", {"||"}}, {"||", {"&&"}},
      {"min", {"max"}}, {"max", {"min"}}, {"floor", {"ceil"}}, {"ceil", {"floor"}},
      {"log", {"log2", "log10"}}, {"ln", {"log2", "log10"}}, {"log2", {"log"}}, {"log10", {"log"}},
      {"sum_a", {"max_a"}}, {"max_a", {"min_a", "sum_a"}}, {"min_a", {"max_a"}},
      {"sum_z", {"max_z"}}, {"max_z", {"min_z", "sum_z"}}, {"min_z", {"max_z"}},
  };
  // clang-format on
  if (node.head == "kl" || node.head == "beta") return {{node.head, {node.args[1], node.args[0]}}};
  return confused(node, confusions);
}

std::vector<Formula> wrong_names(const Formula& node) {
  // clang-format off
  static const Confusions confusions = {
      {"t", {"T", "completed", "n"}}, {"round", {"horizon", "completed"}}, {"completed", {"t"}},
      {"T", {"t"}}, {"horizon", {"t"}}, {"K", {"Z"}}, {"Z", {"K"}},
      {"n", {"t", "total"}}, {"total", {"mean", "n"}}, {"mean", {"total"}}, {"variance", {"mean"}},
      {"guess", {"frequency"}}, {"frequency", {"guess"}}, {"reward", {"mean"}},
      {"context.n", {"n"}}, {"context.mean", {"mean", "context.total"}},
      {"context.total", {"total"}}, {"context.variance", {"variance"}},
      {"played", {"1"}}, {"probability", {"1"}}, {"recent", {"mean"}}, {"weight", {"n"}},
      {"earned", {"total"}}, {"wins", {"total"}}, {"published", {"mean"}}, {"score", {"mean"}},
  };
  // clang-format on
  if (node.head == "L") return {parse_formula("log(t)"), parse_formula("log10(T)")};
  return confused(node, confusions);
}

std::vector<Formula> with_a_term_dropped(const Formula& node) {
  const std::string& head = node.head;
  if (head == "?:") return {node.args[1], node.args[2]};
  for (const char* symmetric : {"+", "*", "min", "max", "&&", "||"}) {
    if (head == symmetric) return node.args;
  }
  for (const char* wrapper : {"-", "/", "^", "**", "negate", "sqrt", "abs", "floor", "ceil"}) {
    if (head == wrapper) return {node.args[0]};
  }
  if (node.continues_chain()) return {node.args[0]};
  return {};
}

std::vector<Formula> wrong_additions(const Formula& node) {
  // clang-format off
  static const Confusions confusions = {
      {"ridge.mean", {"shared.mean", "mean"}}, {"shared.mean", {"ridge.mean"}},
      {"ridge.width", {"shared.width"}}, {"shared.width", {"ridge.width"}},
      {"shared.noise", {"shared.width"}}, {"features.n", {"K"}},
      {"recent.n", {"n"}}, {"recent.total", {"total"}}, {"recent.mean", {"mean"}},
      {"pending", {"0"}}, {"seen", {"1"}}, {"anchor", {"mean"}}, {"argmax_a", {"max_a"}},
  };
  // clang-format on
  const std::string& head = node.head;
  const std::vector<Formula>& args = node.args;
  if (head == "*" && args[1].head.ends_with(".width")) return {args[1]};
  if (head == "coin") return {{"<", {{"uniform"}, args[0]}}, {head, {{"-", {{"1"}, args[0]}}}}};
  if (head == "gamma")
    return {{head, {args[0], {"/", {{"1"}, args[1]}}}}, {head, {args[1], args[0]}}};
  if (head == "mod") return {{head, {{"+", {args[0], {"1"}}}, args[1]}}};
  std::vector<Formula> wrong = confused(node, confusions);
  if (head == "argmax_a") {
    const std::string x = "(" + to_text(args[0]) + ")";
    wrong.push_back(parse_formula("max_a(" + x + " == max_a" + x + " ? action : 0)"));
  }
  return wrong;
}

void collect_nodes(Formula& node, std::vector<Formula*>& nodes) {
  nodes.push_back(&node);
  for (Formula& arg : node.args) collect_nodes(arg, nodes);
}

std::optional<Slip> miswrite(Definition definition, Miswriting miswriting, Dice& dice) {
  std::vector<std::pair<Site, Formula*>> candidates;
  for (const Site& site : sites_of(definition)) {
    std::vector<Formula*> nodes;
    collect_nodes(*site.formula, nodes);
    for (Formula* node : nodes) {
      if (!miswriting(*node).empty()) candidates.emplace_back(site, node);
    }
  }
  if (candidates.empty()) return std::nullopt;
  const auto [site, node] = dice.pick(candidates);
  const std::string right = to_text(*site.formula);
  *node = dice.pick(miswriting(*node));
  std::string words = site.place + " is `" + to_text(*site.formula) + "`, not `" + right + "`";
  return Slip{std::move(words), std::move(definition)};
}

std::optional<Slip> drop_from_phases(Definition definition, Dice& dice) {
  const std::size_t index = dice.below(definition.phases.size());
  const std::string name = "phase " + std::to_string(index + 1);
  PhaseDefinition& phase = definition.phases[index];
  if (phase.explore && dice.percent(40)) {
    phase.explore.reset();
    return Slip{name + " never explores", std::move(definition)};
  }
  if (phase.lasts_while && dice.percent(50)) {
    phase.lasts_while.reset();
    return Slip{name + " ignores its while", std::move(definition)};
  }
  if (index + 1 == definition.phases.size()) return std::nullopt;
  definition.phases.erase(definition.phases.begin() + static_cast<std::ptrdiff_t>(index));
  return Slip{name + " is dropped", std::move(definition)};
}

std::optional<Slip> drop_an_update(Definition definition, Dice& dice) {
  if (definition.state.empty()) return std::nullopt;
  StateDefinition& value = definition.state[dice.below(definition.state.size())];
  value.update = {value.name};
  std::string words = value.name + " is never updated";
  return Slip{std::move(words), std::move(definition)};
}

struct FaultRecipe {
  Fault fault;
  /// Text that a file must hold for the fault to be worth a trial.
  const char* needs;
  const char* words;
};

Slip plant_fault(const Definition& definition, Dice& dice) {
  std::vector<FaultRecipe> recipes = {
      {Fault::kRoundedRewards, "", "the tallies round each reward to 0 or 1"},
      {Fault::kZeroRewardsUncounted, "", "a reward of 0 is tallied only on a first play"},
      {Fault::kMeanOverOneMore, "mean", "a mean is divided by one more than its count"},
      {Fault::kSampleVariance, "variance", "a variance is divided by one less than its count"},
      {Fault::kCountStopsAt255, "", "a tally stops at a count of 255"},
      {Fault::kPreviousContext, "_z(", "a reward is credited to the context of the round before"},
      {Fault::kContextsPast8Ignored, "_z(", "contexts past the first 8 are never tallied"},
      {Fault::kLateState, "update", "an update of the state takes effect a round late"},
      {Fault::kStateOfPlayedOnly, "update", "only the played action's state is updated"},
      {Fault::kStateBeforeTallies, "update", "the state is updated before the tallies"},
      {Fault::kStateInSequence, "update", "an update sees the new values of earlier state"},
      {Fault::kStateOnlyInLastPhase, "update", "the state is updated only in the last phase"},
      {Fault::kNeverFrozen, "freeze", "frozen values are recomputed in each round of their phase"},
      {Fault::kWhileOfFirstAction, "while", "a while is tested for the first action alone"},
      {Fault::kStaleScores, "", "only the played action's index or weight is refreshed"},
      {Fault::kActionsPast32Ignored, "", "the rules ignore actions past the first 32"},
      {Fault::kLastActionUnexplored, "explore", "the last action is never explored"},
  };
  const std::string file = to_json(definition);
  std::erase_if(recipes, [&](const FaultRecipe& recipe) {
    return file.find(recipe.needs) == std::string::npos;
  });
  const FaultRecipe recipe = dice.pick(recipes);
  return {recipe.words, definition, recipe.fault};
}

}  // namespace

std::optional<Slip> draw_slip(const Definition& definition, Dice& dice) {
  const std::size_t roll = dice.below(100);
  if (roll < 20) return miswrite(definition, wrong_numbers, dice);
  if (roll < 37) return miswrite(definition, wrong_operators, dice);
  if (roll < 49) return miswrite(definition, wrong_names, dice);
  if (roll < 61) return miswrite(definition, with_a_term_dropped, dice);
  if (roll < 69) return drop_from_phases(definition, dice);
  if (roll < 73) return drop_an_update(definition, dice);
  return plant_fault(definition, dice);
}

std::optional<Slip> draw_deployed_slip(const Definition& definition, const Deployment& deployment,
                                       Dice& dice) {
  const std::size_t roll = dice.below(100);
  if (roll < 55) return plant_deployed_fault(definition, deployment, dice);
  if (roll < 80) return miswrite(definition, wrong_additions, dice);
  return draw_slip(definition, dice);
}

}  // namespace banditcheck::generated

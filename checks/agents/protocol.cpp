#include <banditcheck/checks/agents/protocol.hpp>
#include <banditcheck/checks/text/errors.hpp>
#include <banditcheck/checks/text/json.hpp>
#include <banditcheck/checks/text/numbers.hpp>

#include <charconv>
#include <cmath>

namespace banditcheck {
namespace {

template <class Number>
Number number_sent(const Json& value) {
  const std::string_view numeral = value.numeral();
  Number number{};
  std::from_chars(numeral.data(), numeral.data() + numeral.size(), number);
  return number;
}

RunSetup setup_sent(const Json& message) {
  RunSetup setup{.actions = number_sent<std::size_t>(message.at("actions")),
                 .contexts = number_sent<std::size_t>(message.at("contexts")),
                 .horizon = number_sent<Count>(message.at("horizon")),
                 .seed = number_sent<std::uint32_t>(message.at("seed"))};
  for (const Json& row : message.at("marginals").array()) {
    auto& weights = setup.marginals.emplace_back();
    for (const Json& weight : row.array()) weights.push_back(number_sent<double>(weight));
  }
  return setup;
}

}  // namespace

std::string protocol_number(double value) {
  const double scaled = value * 0x1p40;
  return scaled == std::floor(scaled) ? fmt::format("{:.50g}", value) : fmt::format("{}", value);
}

std::string start_message(const RunSetup& setup) {
  Json::Array marginals;
  for (const auto& row : setup.marginals) {
    Json::Array weights;
    for (const double weight : row) weights.emplace_back(Json::Number{protocol_number(weight)});
    marginals.emplace_back(std::move(weights));
  }
  const Json message = Json::Object{
      {"type", "start"},          {"actions", setup.actions},          {"contexts", setup.contexts},
      {"horizon", setup.horizon}, {"marginals", std::move(marginals)}, {"seed", setup.seed}};
  return message.one_line() + '\n';
}

std::string observe_message(Action action, Context context, double reward) {
  return fmt::format("{{\"type\": \"observe\", \"action\": {}, \"context\": {}, \"reward\": {}}}\n",
                     action, context, protocol_number(reward));
}

Action parse_reply(std::string_view line, std::size_t actions) {
  const Json reply = parse_json(line);
  const Json& action = reply.at("action");
  if (!action.is<Json::Number>()) refuse("the action is not a number");
  const Rational number = parse_rational(action.numeral());
  if (number.denominator() != 1 || number < 0 || number >= actions) {
    refuse("the action is out of range; the actions are 0 to {}", actions - 1);
  }
  return number.numerator().get_ui();
}

StatedChances parse_stated_chances(std::string_view line) {
  const Json reply = parse_json(line);
  const auto number_of = [](const Json& value) {
    if (!value.is<Json::Number>()) refuse("a stated chance is not a number");
    return parse_rational(value.numeral()).to_double();
  };
  const auto given = [&reply](std::string_view key) {
    const Json* value = reply.find(key);
    return value == nullptr || value->is<std::monostate>() ? nullptr : value;
  };
  StatedChances stated;
  if (const Json* one = given("probability")) stated.of_move = number_of(*one);
  if (const Json* all = given("probabilities")) {
    for (const Json& chance : all->array()) stated.of_each.push_back(number_of(chance));
    if (stated.of_each.empty()) refuse("the list of probabilities is empty");
  }
  return stated;
}

std::string reply_of(Agent& agent, std::string_view line) {
  const Json message = parse_json(line);
  const std::string& type = message.at("type").string();
  if (type == "end") {
    agent.finish();
    return "{}\n";
  }
  if (type == "start") {
    agent.start(setup_sent(message));
  } else {
    agent.observe(number_sent<Action>(message.at("action")),
                  number_sent<Context>(message.at("context")),
                  number_sent<double>(message.at("reward")));
  }
  return fmt::format("{{\"action\": {}}}\n", agent.choose());
}

}  // namespace banditcheck

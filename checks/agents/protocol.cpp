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

std::vector<double> numbers_sent(const Json& list) {
  std::vector<double> numbers;
  for (const Json& value : list.array()) numbers.push_back(number_sent<double>(value));
  return numbers;
}

FeatureRows features_sent(const Json& rows) {
  FeatureRows features{rows.array().front().array().size()};
  for (const Json& row : rows.array())
    std::ranges::copy(numbers_sent(row), std::back_inserter(features.values));
  return features;
}

std::string list_of(std::span<const double> numbers) {
  std::string text = "[";
  for (const double number : numbers)
    text += (text.size() > 1 ? ", " : "") + protocol_number(number);
  return text + "]";
}

RunSetup setup_sent(const Json& message) {
  RunSetup setup{.actions = number_sent<std::size_t>(message.at("actions")),
                 .contexts = number_sent<std::size_t>(message.at("contexts")),
                 .horizon = number_sent<Count>(message.at("horizon")),
                 .seed = number_sent<std::uint32_t>(message.at("seed"))};
  for (const Json& row : message.at("marginals").array())
    setup.marginals.push_back(numbers_sent(row));
  if (const Json* ends = message.find("rewards"))
    setup.rewards = {numbers_sent(*ends).at(0), numbers_sent(*ends).at(1)};
  if (const Json* features = message.find("features"))
    setup.features = number_sent<std::size_t>(*features);
  setup.is_split = message.find("split") != nullptr;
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
  Json::Object message{
      {"type", "start"},          {"actions", setup.actions},          {"contexts", setup.contexts},
      {"horizon", setup.horizon}, {"marginals", std::move(marginals)}, {"seed", setup.seed}};
  if (!setup.rewards.is_unit() && std::isfinite(setup.rewards.largest_size()))
    message.push_back({"rewards", Json::Array{Json::Number{protocol_number(setup.rewards.low)},
                                              Json::Number{protocol_number(setup.rewards.high)}}});
  if (setup.is_split) message.push_back({"split", true});
  if (setup.features > 0) message.push_back({"features", setup.features});
  return Json(std::move(message)).one_line() + '\n';
}

std::string choose_message(Count round, const FeatureRows* features, std::size_t actions) {
  std::string message = fmt::format(R"({{"type": "choose", "round": {})", round);
  std::string row;
  for (Action action = 0; features != nullptr && action < actions; ++action) {
    if (action == 0 || features->values.size() > features->size)
      row = list_of(features->of(action));
    message +=
        (action == 0 ? R"(, "features": [)" : ", ") + row + (action + 1 == actions ? "]" : "");
  }
  return message + "}\n";
}

std::string learn_message(const Lesson& lesson) {
  return fmt::format(
      R"({{"type": "learn", "round": {}, "action": {}, "context": {}, "reward": {}{}}}{})",
      lesson.round, lesson.action, lesson.context, protocol_number(lesson.reward),
      lesson.features.empty() ? "" : R"(, "features": )" + list_of(lesson.features), '\n');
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

std::string reply_of(Agent& agent, std::string_view line, Count& round) {
  const Json message = parse_json(line);
  const std::string& type = message.at("type").string();
  if (type == "end") {
    agent.finish();
    return "{}\n";
  }
  if (type == "start") {
    const RunSetup setup = setup_sent(message);
    round = 0;
    agent.start(setup);
    if (setup.is_split) return "{}\n";
  } else if (type == "choose") {
    if (const Json* rows = message.find("features")) agent.show(features_sent(*rows));
  } else {
    const Json* row = message.find("features");
    const std::vector<double> features =
        row == nullptr ? std::vector<double>() : numbers_sent(*row);
    round = type == "learn" ? number_sent<Count>(message.at("round")) : round + 1;
    agent.learn({round, number_sent<Action>(message.at("action")),
                 number_sent<Context>(message.at("context")),
                 number_sent<double>(message.at("reward")), features});
    if (type == "learn") return "{}\n";
  }
  return fmt::format("{{\"action\": {}}}\n", agent.choose());
}

}  // namespace banditcheck

#include <banditcheck/checks/agents/protocol.hpp>
#include <banditcheck/checks/text/errors.hpp>
#include <banditcheck/checks/text/json.hpp>
#include <banditcheck/checks/text/numbers.hpp>

#include <cmath>

namespace banditcheck {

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

}  // namespace banditcheck

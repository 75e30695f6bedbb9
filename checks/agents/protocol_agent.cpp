#include <fmt/format.h>
#include <banditcheck/checks/agents/protocol.hpp>
#include <banditcheck/checks/agents/protocol_agent.hpp>
#include <banditcheck/checks/text/json.hpp>
#include <banditcheck/checks/text/text.hpp>

#include <utility>

namespace banditcheck {

void ProtocolAgent::start(const RunSetup& setup) {
  actions_ = setup.actions;
  round_ = 0;
  is_split_ = setup.is_split;
  has_features_ = setup.features > 0;
  unsent_ = start_message(setup);
  if (!is_split_) return;
  tell(unsent_, "start");
  if (parse_json(reply_).find("action") != nullptr)
    fail(
        "answered `start` with a move. This run has features or delays, so it needs the split "
        "protocol: reply {} to `start` and `learn`, and a move to `choose`");
}

void ProtocolAgent::show(const FeatureRows& features) {
  unsent_ = choose_message(round_ + 1, &features, actions_);
}

void ProtocolAgent::learn(const Lesson& lesson) {
  if (!is_split_) return observe(lesson.action, lesson.context, lesson.reward);
  tell(learn_message(lesson), "learn");
}

Action ProtocolAgent::choose() {
  ++round_;
  if (is_split_ && !has_features_) unsent_ = choose_message(round_, nullptr, actions_);
  reply_ = ask(unsent_);
  try {
    return parse_reply(reply_, actions_);
  } catch (const std::invalid_argument& error) {
    reject_reply(error);
  }
}

StatedChances ProtocolAgent::stated_chances() {
  try {
    return parse_stated_chances(reply_);
  } catch (const std::invalid_argument& error) {
    reject_reply(error);
  }
}

void ProtocolAgent::observe(Action action, Context context, double reward) {
  unsent_ = observe_message(action, context, reward);
}

void ProtocolAgent::finish() { tell(end_message, "end"); }

void ProtocolAgent::tell(std::string_view message, std::string_view type) {
  reply_ = ask(message);
  try {
    parse_json(reply_);
  } catch (const std::invalid_argument& error) {
    fail(fmt::format("answered `{}` with {}: {}", type, quote(reply_), error.what()));
  }
}

void ProtocolAgent::fail(const std::string& what) {
  throw AgentFailure(fmt::format("in round {} the program {}{}", round_, what, evidence()));
}

void ProtocolAgent::reject_reply(const std::invalid_argument& error) {
  fail(fmt::format("replied {}: {}", quote(reply_), error.what()));
}

}  // namespace banditcheck

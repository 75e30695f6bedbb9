#include <fmt/format.h>
#include <banditcheck/checks/agents/protocol.hpp>
#include <banditcheck/checks/agents/protocol_agent.hpp>
#include <banditcheck/checks/text/json.hpp>
#include <banditcheck/checks/text/text.hpp>

namespace banditcheck {

void ProtocolAgent::start(const RunSetup& setup) {
  actions_ = setup.actions;
  round_ = 0;
  unsent_ = start_message(setup);
}

Action ProtocolAgent::choose() {
  ++round_;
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

void ProtocolAgent::finish() {
  const std::string reply = ask(end_message);
  try {
    parse_json(reply);
  } catch (const std::invalid_argument& error) {
    fail(fmt::format("answered `end` with {}: {}", quote(reply), error.what()));
  }
}

void ProtocolAgent::fail(const std::string& what) {
  throw AgentFailure(fmt::format("in round {} the program {}{}", round_, what, evidence()));
}

void ProtocolAgent::reject_reply(const std::invalid_argument& error) {
  fail(fmt::format("replied {}: {}", quote(reply_), error.what()));
}

}  // namespace banditcheck

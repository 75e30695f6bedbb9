#pragma once

#include <banditcheck/checks/simulation/agent.hpp>
#include <string>
#include <string_view>

namespace banditcheck {

/// An agent that speaks the line protocol. A subclass carries the lines.
class ProtocolAgent : public Agent {
 public:
  void start(const RunSetup& setup) override;
  Action choose() override;
  StatedChances stated_chances() override;
  void observe(Action action, Context context, double reward) override;
  void finish() override;
  void show(const FeatureRows& features) override;
  void learn(const Lesson& lesson) override;

 protected:
  /// Sends one message, and returns the reply.
  virtual std::string ask(std::string_view message) = 0;
  /// Whatever else the user should see about a failure, on lines of its own.
  virtual std::string evidence() { return ""; }
  /// Throws `AgentFailure`, with the round.
  [[noreturn]] void fail(const std::string& what);

 private:
  [[noreturn]] void reject_reply(const std::invalid_argument& error);

  /// Sends a message whose reply may be any object.
  void tell(std::string_view message, std::string_view type);

  std::size_t actions_ = 0;
  bool is_split_ = false;
  bool has_features_ = false;
  Count round_ = 0;
  std::string unsent_;
  std::string reply_;
};

}  // namespace banditcheck

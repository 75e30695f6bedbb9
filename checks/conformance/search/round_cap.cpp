#include <banditcheck/checks/conformance/search/round_cap.hpp>

#include <atomic>
#include <memory>
#include <utility>

namespace banditcheck {
namespace {

class CappedAgent final : public Agent, public Dismissible {
 public:
  CappedAgent(std::unique_ptr<Agent> agent, std::shared_ptr<std::atomic<Count>> rounds_left)
      : agent_(std::move(agent)), rounds_left_(std::move(rounds_left)) {}

  void start(const RunSetup& setup) override {
    if (*rounds_left_ <= 0) throw OutOfRounds();
    agent_->start(setup);
  }
  Action choose() override {
    if (--*rounds_left_ >= 0) return agent_->choose();
    agent_->finish();
    throw OutOfRounds();
  }
  void observe(Action action, Context context, double reward) override {
    agent_->observe(action, context, reward);
  }
  void finish() override { agent_->finish(); }
  StatedChances stated_chances() override { return agent_->stated_chances(); }
  void show(const FeatureRows& features) override { agent_->show(features); }
  void learn(const Lesson& lesson) override { agent_->learn(lesson); }
  void dismiss() override { banditcheck::dismiss(*agent_); }

 private:
  std::unique_ptr<Agent> agent_;
  std::shared_ptr<std::atomic<Count>> rounds_left_;
};

}  // namespace

AgentFactory with_round_cap(AgentFactory make_agent, Count most_rounds) {
  return [uncapped = std::move(make_agent),
          rounds_left = std::make_shared<std::atomic<Count>>(most_rounds)] {
    return std::make_unique<CappedAgent>(uncapped(), rounds_left);
  };
}

}  // namespace banditcheck

#include <banditcheck/checks/agents/baselines.hpp>
#include <banditcheck/checks/agents/corral.hpp>

namespace banditcheck {
namespace {

class Uniform final : public Agent {
 public:
  void start(const RunSetup& setup) override {
    actions_ = setup.actions;
    random_ = Random(setup.seed);
  }
  Action choose() override { return random_.below(actions_); }
  void observe(Action /*action*/, Context /*context*/, double /*reward*/) override {}

 private:
  std::size_t actions_ = 1;
  Random random_{0};
};

}  // namespace

std::vector<Contender> randomised_baselines() {
  return {{"uniform", [] { return std::make_unique<Uniform>(); }},
          {"corral", [] { return std::make_unique<Corral>(Corral::Variant::mended); }},
          {"corral-as-published",
           [] { return std::make_unique<Corral>(Corral::Variant::as_published); }}};
}

}  // namespace banditcheck

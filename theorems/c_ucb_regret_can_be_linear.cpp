// Theorem 4.5. It speaks of a limit, which no run can reach; these claims are its finite form.
#include <banditcheck/theorems/claim.hpp>

namespace banditcheck {

Claims c_ucb_regret_can_be_linear() {
  const RegretStatement statement{"R ≥ T/120",
                                  Side::at_least,
                                  [](const Sizes& n) { return n.T / 120; },
                                  {witness("simpson"), exact_guess()}};
  const auto linear = [&](const std::string& name, const Case& on, const std::string& control) {
    return regret_claim("4.5-" + name, "4.5", "[poster], [summary], instance [derived]", statement,
                        on, {control, on.environment, on.horizon});
  };
  // Refuting takes hundreds of runs, which at this horizon only the best action makes cheap.
  const Count longest = ten_to_the(15);
  const auto best_of = [](int actions) { return "constant:action=" + std::to_string(actions - 1); };
  return {linear("short", {"c-ucb", "simpson", ten_to_the(5)}, "ucb"),
          linear("long", {"c-ucb", "simpson", longest}, best_of(2)),
          linear("z1", {"c-ucb", "simpson:contexts=1", longest}, best_of(2)),
          linear("k5-z7", {"c-ucb", "simpson:actions=5,contexts=7", longest}, best_of(5)),
          linear("k20", {"c-ucb", "simpson:actions=20", longest}, best_of(20)),
          linear("narrow", {"c-ucb:scale=1/4", "simpson", longest}, best_of(2)),
          linear("wide", {"c-ucb:scale=10000", "simpson", longest}, best_of(2))};
}

}  // namespace banditcheck

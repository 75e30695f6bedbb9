// Theorem 4.5. It speaks of a limit, which no run can reach; these claims are its finite form.
#include <banditcheck/theorems/claim.hpp>

namespace banditcheck {

Claims c_ucb_regret_can_be_linear() {
  const RegretStatement statement{"R ≥ T/120",
                                  Side::at_least,
                                  [](const Sizes& n) { return n.T / 120; },
                                  {witness("simpson"), exact_guess()}};
  const auto linear = [&](const std::string& name, const Case& on) {
    return regret_claim("4.5-" + name, "4.5", "[poster], [summary], instance [derived]", statement,
                        on, {"ucb", on.environment, ten_to_the(6)});
  };
  const Count longest = ten_to_the(15);
  return {linear("short", {"c-ucb", "simpson", ten_to_the(3)}),
          linear("long", {"c-ucb", "simpson", longest}),
          linear("z1", {"c-ucb", "simpson:contexts=1", longest}),
          linear("k5-z7", {"c-ucb", "simpson:actions=5,contexts=7", longest}),
          linear("k20", {"c-ucb", "simpson:actions=20", longest}),
          linear("narrow", {"c-ucb:scale=1/4", "simpson", longest}),
          linear("wide", {"c-ucb:scale=10000", "simpson", longest})};
}

}  // namespace banditcheck

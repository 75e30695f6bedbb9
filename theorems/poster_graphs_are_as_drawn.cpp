// The poster's four graphs, which are instances of Theorems 3.3 and 3.4.
#include <banditcheck/theorems/claim.hpp>

namespace banditcheck {

Claims poster_graphs_are_as_drawn() {
  using enum GraphTrial::Kind;
  enum : std::uint8_t { A, Y, Z, U };
  struct Drawing {
    std::string edges;
    /// The parents of A, Y, Z and U.
    Dag dag;
  };
  const Drawing a{"A→Z→Y", {{{}, {Z}, {A}}}};
  const Drawing b{"A→Z→Y, A→Y", {{{}, {Z, A}, {A}}}};
  const Drawing c{"A→Z→Y, U→A, U→Y", {{{U}, {Z, U}, {A}, {}}}};
  const Drawing d{"A→Z→Y, U→Z, U→Y", {{{}, {Z, U}, {A, U}, {}}}};
  const Drawing idle{"Z→Y, U→A, U→Y", {{{U}, {Z, U}, {}, {}}}};

  const auto trial = [](const Drawing& drawing, GraphTrial::Kind kind, Actions actions) {
    const char* says = kind == laws_are_benign ? ": under 1% of random laws are not benign"
                                               : ": some law is not benign";
    return GraphTrial{.statement = drawing.edges + says +
                                   (actions == Actions::hard ? "" : ", with \"do nothing\""),
                      .kind = kind,
                      .actions = actions,
                      .only = CausalGraph{drawing.dag, {A, {Z}, Y}}};
  };
  const auto claim = [&](const std::string& name, const Drawing& drawing, GraphTrial::Kind kind,
                         Actions actions, const Drawing& control) {
    const std::string theorem = actions == Actions::hard ? "3.4" : "3.3";
    return Claim{theorem + "-poster-" + name, theorem, "[poster]", trial(drawing, kind, actions),
                 trial(control, kind, actions)};
  };
  return {claim("a", a, laws_are_benign, Actions::with_observation, c),
          claim("c", c, some_law_is_not_benign, Actions::with_observation, idle),
          claim("b", b, some_law_is_not_benign, Actions::hard, idle),
          claim("c", c, laws_are_benign, Actions::hard, d),
          claim("d", d, some_law_is_not_benign, Actions::hard, idle)};
}

}  // namespace banditcheck

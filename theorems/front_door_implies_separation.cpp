// Theorem 3.5.
#include <banditcheck/theorems/claim.hpp>

namespace banditcheck {

Claims front_door_implies_separation() {
  const auto implies_separation = [](const std::string& premise, const GraphTest& test) {
    return GraphTrial{premise + ": Z d-separates Y from A once the edges into A are cut",
                      GraphTrial::Kind::implies_conclusion, Actions::hard, test,
                      is_separated_after_intervention};
  };
  return {
      {"3.5-front-door", "3.5", "[slides]",
       implies_separation("Z meets the front-door criterion", meets_front_door),
       implies_separation("Z meets every directed path from A to Y", intercepts_directed_paths)}};
}

}  // namespace banditcheck

#include <banditcheck/checks/conformance/mutants/further_bugs.hpp>

#include <algorithm>
#include <array>

namespace banditcheck {
namespace {

struct NamedFlaw {
  Flaw flaw;
  const char* name;
  const char* description;
};

constexpr std::array flaws_of_regressions{
    NamedFlaw{Flaw::mean_of_first_feature, "feature-dropped",
              "only the first feature counts in the predicted reward"},
    NamedFlaw{Flaw::last_feature_unlearned, "feature-dropped",
              "the update leaves out the last feature"},
    NamedFlaw{Flaw::width_of_prior, "width-never-shrinks",
              "the width keeps to the prior's matrix, whatever is learned"},
    NamedFlaw{Flaw::inner_for_outer_product, "inner-for-outer-product",
              "the update adds the number x·x to the matrix, not the outer product"},
    NamedFlaw{Flaw::only_diagonal_kept, "only-diagonal", "only the diagonal of the matrix is kept"},
    NamedFlaw{Flaw::first_row_learned, "wrong-row-learned",
              "the update takes the first action's features, whichever was played"},
    NamedFlaw{Flaw::last_row_learned, "wrong-row-learned",
              "the update takes the last action's features, whichever was played"}};

bool draws_by_plain_weights(const Definition& definition) {
  const PhaseDefinition& last = definition.phases.back();
  return last.rule == Rule::weights && !last.explore;
}

}  // namespace

std::vector<BuggyDefinition> with_each_further_bug(const Definition& definition) {
  std::vector<BuggyDefinition> made = with_each_further_patch(definition);
  if (definition.ridge) {
    for (const auto& [flaw, name, description] : flaws_of_regressions) {
      made.push_back({definition, {name, description}});
      made.back().definition.flaw = flaw;
    }
  }
  if (draws_by_plain_weights(definition)) {
    made.push_back(
        {definition,
         {"draw-unscaled",
          "the point on the cumulative sum is drawn below 1, whatever the weights sum to"},
         Slip::point_below_one});
    made.push_back(
        {definition,
         {"draw-unscaled",
          "the point on the cumulative sum is drawn between the least and the greatest weight"},
         Slip::point_between_weights});
  }
  return made;
}

}  // namespace banditcheck

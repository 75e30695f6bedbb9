#pragma once

#include <banditcheck/checks/pooling/diagrams/name_slips.hpp>
#include <banditcheck/checks/pooling/graphs/diagram.hpp>

// Only a mark hides a variable, and only a two-way edge confounds two. These find what was meant
// to do so by other means. Each message has the line and the cure.

namespace banditcheck {

/// By its cause, the line and the words of the first arrow that is said to be confounding.
using CalledArrows = std::map<Node, std::pair<Count, std::string>>;

/// Refuses `Z latent`, where the mark became a variable without edges.
void refuse_marks_without_brackets(const std::vector<DrawnVariable>& variables,
                                   const WordPairs& pairs, const Diagram& diagram);

/// Refuses attributes such as `type=latent` or `confounded=true`, unless the graph agrees.
void refuse_hidden_in_words(const std::vector<DrawnVariable>& variables, const CalledArrows& arrows,
                            const Diagram& diagram);

/// Those without a mark whose name, label or subgraph calls them hidden. "Hidden fees" need not be.
std::map<Node, std::string> doubtful_variables(const std::vector<DrawnVariable>& variables,
                                               const NamedGroups& groups, const Diagram& diagram);

}  // namespace banditcheck

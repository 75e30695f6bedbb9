#pragma once

#include <banditcheck/checks/pooling/inspection/fitted_log.hpp>
#include <banditcheck/checks/report/figure.hpp>

namespace banditcheck {

/// What a diagram says of pooling over the log's context.
struct DiagramAnswer {
  /// Safe, unsafe or unknown.
  std::string pooling;
  std::string bottom_line;
};

/// What follows if the diagram is right, given the log. It may be empty.
std::string with_diagram(const FittedLog& log, const DiagramAnswer& diagram);

/// The page about a log, for a reader who does not know the paper.
std::string log_page(const std::string& name, const FittedLog& log,
                     const std::vector<Figure>& figures,
                     const std::optional<DiagramAnswer>& diagram);

}  // namespace banditcheck

#pragma once

#include <banditcheck/checks/policies/enclosed_inputs.hpp>

namespace banditcheck {

/// The truth lies in `range`, and the double is within `relative`·|truth| + `absolute` of it.
struct NodeDrift {
  Enclosure range;
  double relative = 0;
  double absolute = 0;

  [[nodiscard]] bool is_exact() const { return relative == 0 && absolute == 0; }
  [[nodiscard]] double total() const {
    return is_exact() ? 0 : relative * range.largest_size() + absolute;
  }
  [[nodiscard]] double least_size() const { return std::max({0.0, range.low, -range.high}); }
  /// All of its error as a share of its value.
  [[nodiscard]] double share() const {
    return absolute == 0 ? relative : relative + absolute / least_size();
  }
};

/// Of an input or a constant, over all actions and contexts.
NodeDrift leaf_drift(const EnclosedInputs& inputs, NodeId id);
/// Of any other node, from those of its operands. The error is infinite if no bound is known.
NodeDrift operation_drift(const Setting& setting, const GraphNode& node, const NodeDrift& a,
                          const NodeDrift& b, const NodeDrift& c);

/// How far `root` can be from the truth when a machine computes it in doubles, for any action, now
/// or within `rounds` more rounds of any moves. Infinite if no bound is known. Constants must be
/// loaded as the middles of their enclosures. docs/exactness.md gives the rules.
double rounding_bound(const EnclosedInputs& now, NodeId root, Count rounds);

}  // namespace banditcheck

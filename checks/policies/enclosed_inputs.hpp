#pragma once

#include <algorithm>
#include <banditcheck/checks/policies/facts.hpp>
#include <banditcheck/checks/policies/setting.hpp>

namespace banditcheck {

/// Loads a machine with enclosures of a run's inputs: as they are, or over a box that holds every
/// outcome of some further pulls.
struct EnclosedInputs {
  /// The actions `first` to `last` each get from 0 to `pulls` more, within `rounds` more rounds.
  struct Box {
    Action first = 0;
    Action last = 0;
    double pulls = 0;
    double rounds = 0;
    /// By context: whether those actions can lead to it.
    const std::vector<bool>* reachable = nullptr;
  };

  const Setting& setting;
  const RoundedFacts& facts;
  const Slots& slots;
  Box box = {};

  Enclosure operator()(const GraphNode& node, NodeId id, Action action, Context context) const;
};

}  // namespace banditcheck

#pragma once

#include <banditcheck/reference/separation.hpp>

#include <cstdint>
#include <functional>
#include <optional>
#include <string>

namespace banditcheck {

struct CausalGraph {
  Dag dag;
  Roles roles;
};

using GraphTest = std::function<bool(const Dag&, const Roles&)>;

/// A statement about every small graph, or one named graph, that meets `premise`.
struct GraphTrial {
  enum class Kind : std::uint8_t { implies_conclusion, laws_are_benign, some_law_is_not_benign };

  std::string statement;
  Kind kind;
  Actions actions = Actions::hard;
  GraphTest premise = [](const Dag& /*dag*/, const Roles& /*roles*/) { return true; };
  GraphTest conclusion = {};
  std::optional<CausalGraph> only = {};
};

}  // namespace banditcheck

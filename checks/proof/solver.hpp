#pragma once

#include <cstdint>
#include <string>

namespace banditcheck {

/// Whether this build has Z3.
bool has_solver();

struct SolverAnswer {
  enum class Kind : std::uint8_t { satisfiable, unsatisfiable, unknown };

  Kind kind = Kind::unknown;
  /// Values that satisfy the script, as "x = 1/2, y = 0".
  std::string model = {};
};

/// Decides an SMT-LIB script over the reals. Without Z3 the answer is always `unknown`.
SolverAnswer solve(const std::string& script, double seconds);

}  // namespace banditcheck

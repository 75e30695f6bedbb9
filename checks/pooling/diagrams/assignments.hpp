#pragma once

#include <string_view>
#include <vector>

namespace banditcheck {

/// An assignment in R or Python. Both parts are views of the code.
struct CodeAssignment {
  /// All that stands on the receiving side, such as `amat(g)[1, 2]`.
  std::string_view target;
  std::string_view value;
};

/// Those of code without strings or comments, by any operator. A named argument is none.
std::vector<CodeAssignment> assignments_in(std::string_view code);

}  // namespace banditcheck

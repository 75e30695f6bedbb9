#pragma once

#include <banditcheck/theorems/claim.hpp>

namespace banditcheck {

/// Every claim that `verify` checks, in the paper's order.
Claims all_claims();

struct TheoremInWords {
  std::string theorem;
  std::string meaning;
};

/// Every theorem that has claims, the poster's four first.
std::vector<TheoremInWords> theorems_in_words();

}  // namespace banditcheck

#pragma once

#include <cstdint>
#include <map>
#include <random>
#include <string>
#include <vector>

namespace banditcheck {

/// An environment whose rewards are 0 or 1, and whose guess is right.
struct PlainWorld {
  std::vector<double> means;
  /// By action and then context.
  std::vector<std::vector<double>> marginals;
  std::vector<std::vector<double>> cell_means;
};

/// A policy as one would first write it: in doubles, with constants worked out once and every index
/// afresh in each round. It plays one run, and returns the pulls of each action.
using PlainLoop = std::vector<double> (*)(const PlainWorld& world, std::int64_t horizon,
                                          std::mt19937_64& engine);

/// By the name of a policy of the catalogue.
std::map<std::string, PlainLoop> catalogue_loops();
/// Of those with regressions, windows and the like. The name may have options.
std::map<std::string, PlainLoop> deployed_loops();
/// By the name of a file in tests/data/speed, or of the policy that one of those became.
std::map<std::string, PlainLoop> file_loops();
/// Likewise, for files that were written after the engine was tuned.
std::map<std::string, PlainLoop> later_loops();

}  // namespace banditcheck

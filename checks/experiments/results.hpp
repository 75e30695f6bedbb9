#pragma once

#include <banditcheck/checks/experiments/experiment.hpp>
#include <banditcheck/checks/text/json.hpp>

namespace banditcheck {

/// Shard `index` of `count` plays the runs whose number leaves that remainder.
struct Shard {
  static constexpr Count most = 1'000'000;
  Count index = 0;
  Count count = 1;
};

struct Result {
  std::string policy;
  Count horizon;
  /// Of the environment at this horizon.
  std::uint64_t fingerprint;
  Summary summary;
  /// Why its interval cannot be trusted.
  std::optional<std::string> warning = {};
  /// The digest of a policy file.
  std::optional<std::string> definition = {};
  /// The part of a policy file that kept it from leaping.
  std::optional<std::string> cannot_leap = {};
  /// As the user named it.
  std::string environment = {};
  /// What would let all of its runs finish, where that is known. It is not stored.
  std::string advice = {};
};

/// All that `simulate` found, and all that its numbers depend on.
struct Results {
  std::string version = BANDITCHECK_VERSION;
  /// Of several, all of their names.
  std::string environment;
  std::uint64_t seed;
  double alpha;
  Count max_steps;
  /// Asked for, over all shards.
  Count runs;
  Shard shard = {};
  std::vector<Result> rows = {};
  /// The flags that made it late, as they are typed. Empty if it came at once.
  std::string feedback = {};

  [[nodiscard]] double alpha_per_row() const { return alpha / static_cast<double>(rows.size()); }
  [[nodiscard]] bool has_several_environments() const {
    return !rows.empty() && rows.front().environment != environment;
  }
  [[nodiscard]] Count runs_in_shard() const {
    return RunRange{shard.index, runs, shard.count}.size();
  }
};

Json::Object to_json(const Result& result, double alpha);
Json::Object to_json(const Results& results);
/// Reads what `simulate --json` printed. Throws `std::invalid_argument`.
Results parse_results(std::string_view text);

}  // namespace banditcheck

#include <banditcheck/checks/experiments/merge.hpp>
#include <banditcheck/checks/system/files.hpp>
#include <banditcheck/checks/text/errors.hpp>

#include <algorithm>
#include <system_error>

namespace banditcheck {
namespace {

struct ShardFile {
  std::string path;
  Results results;
};

/// Equal exactly for shards of one job.
std::string job_of(const Results& results) {
  std::string job = fmt::format("version {}, seed {}, alpha {}, {} runs in {} shards, {} steps",
                                results.version, results.seed, results.alpha, results.runs,
                                results.shard.count, results.max_steps);
  for (const Result& row : results.rows) {
    job += fmt::format(", {} at T = {} on environment {:016x}", row.policy, row.horizon,
                       row.fingerprint);
  }
  return job;
}

std::vector<ShardFile> read_shards(const Strings& paths, Strings& problems) {
  std::vector<ShardFile> files;
  for (const std::string& path : paths) {
    try {
      files.push_back({path, parse_results(read_file(path))});
    } catch (const std::invalid_argument& error) {
      problems.push_back(fmt::format("{} is truncated, or is not a shard: {}", path, error.what()));
    } catch (const std::system_error& error) {
      problems.emplace_back(error.what());
    }
  }
  return files;
}

/// The first file of the job that most files belong to.
const Results& majority(const std::vector<ShardFile>& files) {
  std::map<std::string, int> votes;
  for (const ShardFile& file : files) ++votes[job_of(file.results)];
  return std::ranges::max_element(
             files, {}, [&](const ShardFile& file) { return votes[job_of(file.results)]; })
      ->results;
}

std::map<Count, const ShardFile*> sort_out(const std::vector<ShardFile>& files,
                                           const Results& model, Strings& problems) {
  const std::string job = job_of(model);
  std::map<Count, const ShardFile*> by_index;
  for (const ShardFile& file : files) {
    const Results& results = file.results;
    const Count index = results.shard.index;
    const auto is_short = [&](const Result& row) {
      return row.summary.regret.size != results.runs_in_shard();
    };
    if (job_of(results) != job) {
      problems.push_back(fmt::format("{} is foreign: it has {}, but the others have {}", file.path,
                                     job_of(results), job));
    } else if (std::ranges::any_of(results.rows, is_short)) {
      problems.push_back(
          fmt::format("{} is truncated: shard {} did not finish its runs", file.path, index));
    } else if (!by_index.emplace(index, &file).second) {
      problems.push_back(fmt::format("shard {} is repeated, in {} and {}", index,
                                     by_index[index]->path, file.path));
    }
  }
  Strings missing;
  for (Count index = 0; index < model.shard.count; ++index) {
    if (!by_index.contains(index)) missing.push_back(std::to_string(index));
  }
  if (!missing.empty())
    problems.push_back(
        fmt::format("missing, of {} shards: {}", model.shard.count, join(missing, ",")));
  return by_index;
}

}  // namespace

Results merge_shards(const Strings& paths) {
  Strings problems;
  const std::vector<ShardFile> files = read_shards(paths, problems);
  if (files.empty()) refuse("{}", join(problems, "\n  "));
  const auto by_index = sort_out(files, majority(files), problems);
  if (!problems.empty()) refuse("{}", join(problems, "\n  "));

  Results merged = by_index.at(0)->results;
  for (const auto& [index, file] : by_index) {
    for (std::size_t row = 0; index > 0 && row < merged.rows.size(); ++row) {
      merged.rows[row].summary.merge(file->results.rows[row].summary);
    }
  }
  merged.shard = {};
  return merged;
}

}  // namespace banditcheck

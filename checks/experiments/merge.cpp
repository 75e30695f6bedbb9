#include <banditcheck/checks/experiments/merge.hpp>
#include <banditcheck/checks/system/files.hpp>
#include <banditcheck/checks/text/errors.hpp>
#include <utility>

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
  if (!results.feedback.empty()) job += ", " + results.feedback;
  for (const Result& row : results.rows) {
    job +=
        fmt::format(", {} at T = {} on environment {:016x}",
                    row.definition ? "the policy file with digest " + *row.definition : row.policy,
                    row.horizon, row.fingerprint);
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

/// The missing shards, with runs of them written as Slurm reads them: "3-7".
Strings gaps_in(const std::map<Count, const ShardFile*>& by_index, Count count) {
  Strings gaps;
  Count next = 0;
  const auto skip_to = [&](Count present) {
    if (present - next > 2)
      gaps.push_back(fmt::format("{}-{}", std::exchange(next, present), present - 1));
    for (; next < present; ++next) gaps.push_back(std::to_string(next));
    next = present + 1;
  };
  for (const auto& entry : by_index) skip_to(entry.first);
  skip_to(count);
  return gaps;
}

/// The first few pieces, each of bounded length, and a count of the rest.
std::string first_of(const Strings& pieces, std::size_t most, std::string_view separator) {
  constexpr std::size_t longest = 1000;
  Strings shown;
  for (const std::string& piece : pieces) {
    if (shown.size() == most) break;
    shown.push_back(piece.size() <= longest ? piece : valid_utf8(piece.substr(0, longest)) + "...");
  }
  if (pieces.size() > most) shown.push_back(fmt::format(" and {} more", pieces.size() - most));
  return join(shown, separator);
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
  const Strings missing = gaps_in(by_index, model.shard.count);
  // This comes first, so that no number of other problems can crowd it out.
  if (!missing.empty())
    problems.insert(problems.begin(), fmt::format("missing, of {} shards: {}", model.shard.count,
                                                  first_of(missing, 60, ",")));
  return by_index;
}

}  // namespace

Results merge_shards(const Strings& paths) {
  Strings problems;
  const std::vector<ShardFile> files = read_shards(paths, problems);
  if (files.empty()) refuse("{}", first_of(problems, 20, "\n  "));
  const auto by_index = sort_out(files, majority(files), problems);
  if (!problems.empty()) refuse("{}", first_of(problems, 20, "\n  "));

  Results merged = by_index.at(0)->results;
  for (const auto& [index, file] : by_index) {
    for (std::size_t row = 0; index > 0 && row < merged.rows.size(); ++row) {
      const Result& part = file->results.rows[row];
      merged.rows[row].summary.merge(part.summary);
      auto& obstacle = merged.rows[row].cannot_leap;
      if (part.cannot_leap && (!obstacle || part.cannot_leap < obstacle))
        obstacle = part.cannot_leap;
      if (part.warning) merged.rows[row].warning = part.warning;
    }
  }
  merged.shard = {};
  return merged;
}

}  // namespace banditcheck

#include <banditcheck/checks/cli/shared_options.hpp>
#include <banditcheck/checks/system/console.hpp>
#include <banditcheck/checks/text/errors.hpp>
#include <banditcheck/checks/text/limits.hpp>
#include <banditcheck/checks/text/numbers.hpp>

#include <sched.h>

#include <filesystem>
#include <limits>

namespace banditcheck {
namespace {

/// The cores this process may use, which on a cluster are fewer than the machine's.
Count usable_cores() {
  cpu_set_t cores;
  return sched_getaffinity(0, sizeof cores, &cores) == 0 ? CPU_COUNT(&cores) : 1;
}

}  // namespace

Option policy_option(Option::Times times) {
  return {"--policy", "P",
          "A name such as hac-ucb or ucb:scale=2, or FILE.json[:name=formula,...]; see `list`",
          times, Option::File::read};
}

Option environment_option(Option::Times times) {
  return {
      "--env", "E",
      "A file, or NAME[:option=value,...] such as simpson:actions=3; values may be formulas in T",
      times, Option::File::read};
}

Option horizon_option(Option::Times times) {
  const bool takes_several = times == Option::Times::any || times == Option::Times::at_least_once;
  return {"--horizon", "T",
          takes_several ? "Rounds in a run, up to 1e15. 1e3..1e6 gives one horizon a decade"
                        : "Rounds in a run, up to 1e15",
          times};
}

Option seed_option() { return {"--seed", "N", "Seed of all random choices (default 1)"}; }

Option output_option(const std::string& name, const std::string& help) {
  return {name, "FILE", help, Option::Times::at_most_once, Option::File::written};
}

Option input_option(const std::string& name, const std::string& help, Option::Times times) {
  return {name, "FILE", help, times, Option::File::read};
}

Option junit_option() { return output_option("--junit", "Also write the verdicts as JUnit XML"); }

Option threads_option() {
  return {"--threads", "N", "Threads to use; results do not depend on it (default: all cores)"};
}

Option no_save_option() { return {"--no-save", "", "Save nothing"}; }

std::optional<std::string> read_optional_stem(const Arguments& arguments,
                                              const std::string& usual) {
  if (!arguments.has("--no-save")) return read_stem(arguments, usual);
  arguments.forbid({"--save"}, "does not go with --no-save");
  return {};
}

std::string read_stem(const Arguments& arguments, const std::string& usual) {
  std::filesystem::path stem = arguments.text("--save").value_or(usual);
  const std::string extension = lower_case(stem.extension().string());
  if (extension == ".json" || extension == ".csv") stem.replace_extension();
  return stem;
}

Option max_runs_option() {
  return {"--max-runs", "N", "Runs after which a claim is inconclusive (default 1e5)"};
}

Option min_runs_option() {
  return {"--min-runs", "N", "Runs to play even if fewer would decide, for a tighter interval"};
}

std::vector<Option> effort_options() {
  return {seed_option(),
          {"--alpha", "P", "Chance that any interval of this command misses (default 1e-6)"},
          threads_option(),
          {"--max-steps", "N", "Rounds and leaps allowed in one run (default 1e8)"}};
}

Effort read_effort(const Arguments& arguments) {
  Effort effort{.shows_progress = true};
  if (const auto seed = arguments.count("--seed", 0, std::numeric_limits<Count>::max())) {
    effort.seed = static_cast<std::uint64_t>(*seed);
  }
  effort.alpha = arguments.positive("--alpha").value_or(effort.alpha);
  if (effort.alpha >= 1) refuse("--alpha: an error probability must be below 1");
  effort.threads = static_cast<unsigned>(
      arguments.count("--threads", 1, limits::threads).value_or(usable_cores()));
  effort.max_steps = arguments.count("--max-steps", 1, limits::horizon).value_or(effort.max_steps);
  effort.max_runs = arguments.count("--max-runs", 1, most_runs).value_or(effort.max_runs);
  if (const auto least = arguments.count("--min-runs", 1, most_runs)) {
    if (arguments.has("--max-runs") && *least > effort.max_runs)
      refuse("--min-runs is above --max-runs");
    effort.first_runs = std::max(effort.first_runs, *least);
    effort.max_runs = std::max(effort.max_runs, *least);
  }
  if (const auto seconds = arguments.positive("--time-limit")) effort.deadline = Deadline(*seconds);
  return effort;
}

Range parse_range(const std::string& text, Count limit, Count least) {
  const std::size_t dots = text.find("..");
  const Count low = parse_count(text.substr(0, dots), least, limit);
  return {low, dots == std::string::npos ? low : parse_count(text.substr(dots + 2), low, limit)};
}

std::vector<Count> read_horizons(const Arguments& arguments) {
  std::vector<Count> horizons;
  for (const std::string& text : arguments.all("--horizon")) {
    const Range range = at_place("--horizon", [&] { return parse_range(text, limits::horizon); });
    for (Count horizon = range.low; horizon < range.high; horizon *= 10)
      horizons.push_back(horizon);
    horizons.push_back(range.high);
  }
  return horizons;
}

std::optional<Count> read_horizon(const Arguments& arguments) {
  if (arguments.text("--horizon").value_or("").find("..") != std::string::npos)
    refuse("--horizon: this command takes one horizon, not a range");
  return arguments.count("--horizon", 1, limits::horizon);
}

Count read_required_horizon(const Arguments& arguments) {
  return read_horizon(arguments).value_or(0);
}

}  // namespace banditcheck

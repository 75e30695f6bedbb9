#pragma once

#include <banditcheck/checks/cli/command.hpp>
#include <banditcheck/checks/conformance/domain.hpp>
#include <banditcheck/checks/experiments/effort.hpp>

namespace banditcheck {

Option policy_option(Option::Times times);
Option environment_option(Option::Times times);
Option horizon_option(Option::Times times);
Option seed_option();
Option threads_option();
Option input_option(const std::string& name, const std::string& help,
                    Option::Times times = Option::Times::at_most_once);
Option output_option(const std::string& name, const std::string& help);
Option junit_option();
Option min_runs_option();
Option max_runs_option();
/// `--seed`, `--alpha`, `--threads` and `--max-steps`.
std::vector<Option> effort_options();

Effort read_effort(const Arguments& arguments);
/// The value of `--save`, to which the command adds extensions.
std::string read_stem(const Arguments& arguments, const std::string& usual);
Option no_save_option();
/// The same, but absent with `--no-save`.
std::optional<std::string> read_optional_stem(const Arguments& arguments, const std::string& usual);
/// Reads N or LOW..HIGH.
Range parse_range(const std::string& text, Count limit, Count least = 1);
/// A range gives LOW, ten times that and so on, and last HIGH.
std::vector<Count> read_horizons(const Arguments& arguments);
std::optional<Count> read_horizon(const Arguments& arguments);
/// Where the parser has already demanded one.
Count read_required_horizon(const Arguments& arguments);

inline constexpr Count most_runs = 1'000'000'000'000;

}  // namespace banditcheck

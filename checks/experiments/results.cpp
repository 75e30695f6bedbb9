#include <banditcheck/checks/experiments/results.hpp>
#include <banditcheck/checks/text/errors.hpp>
#include <banditcheck/checks/text/file_kind.hpp>
#include <banditcheck/checks/text/limits.hpp>
#include <banditcheck/checks/text/named_options.hpp>
#include <banditcheck/checks/text/numbers.hpp>
#include <banditcheck/checks/text/text.hpp>

#include <charconv>
#include <limits>

namespace banditcheck {
namespace {

constexpr Count any_count = std::numeric_limits<Count>::max();

/// Bins and their counts in turn, which keeps the list on one line.
Json flat(const Sample::Histogram& histogram) {
  Json::Array numbers;
  for (const auto& [bin, times] : histogram) numbers.insert(numbers.end(), {bin, times});
  return numbers;
}

Count count_at(const Json& object, const std::string& key, Count least, Count most) {
  const Json& value = object.at(key);
  return at_place(key, [&] { return parse_count(value.numeral(), least, most); });
}

Rational size_at(const Json& object, const std::string& key) {
  const Json& value = object.at(key);
  Rational size = at_place(key, [&] { return parse_rational(value.numeral()); });
  if (size < 0) refuse("{} is negative", key);
  return size;
}

Sample::Histogram read_histogram(const Json& list, Count runs) {
  const Json::Array& numbers = list.array();
  Sample::Histogram histogram;
  for (std::size_t i = 0; i + 1 < numbers.size(); i += 2) {
    const Count times = parse_count(numbers[i + 1].numeral(), 1, runs);
    histogram[parse_count(numbers[i].numeral(), 0, Sample::last_bin)] += times;
    runs -= times;
  }
  if (runs != 0) refuse("a histogram does not add up to the number of runs");
  return histogram;
}

std::uint64_t read_fingerprint(std::string_view text) {
  std::uint64_t fingerprint = 0;
  const auto [end, error] = std::from_chars(text.begin(), text.end(), fingerprint, 16);
  if (error != std::errc() || end != text.end()) refuse("{} is not a fingerprint", quote(text));
  return fingerprint;
}

Result read_result(const Json& row, Count most_runs, const std::string& usual_environment) {
  const Json& state = row.at("state");
  const auto text_at = [&row](std::string_view key) {
    return row.find(key) == nullptr ? std::nullopt : std::optional(row.at(key).string());
  };
  const Count runs = count_at(row, "runs", 0, most_runs);
  const Count horizon = count_at(row, "horizon", 1, limits::horizon);
  const Rational range = size_at(row, "trivial_bound");
  const std::string environment = text_at("environment").value_or(usual_environment);
  // Only Gaussian means can be further apart than 1.
  if (range > horizon && NamedOptions::name_in(environment) != "gaussian")
    refuse("trivial_bound is above the horizon");
  const Sample regret{range.to_double(),
                      runs,
                      size_at(state, "sum"),
                      size_at(state, "sum_of_squares"),
                      read_histogram(state.at("low_ends"), runs),
                      read_histogram(state.at("high_ends"), runs)};
  return {
      row.at("policy").string(),
      horizon,
      read_fingerprint(state.at("environment").string()),
      {regret, count_at(row, "switched", 0, runs), count_at(row, "exhausted", 0, runs),
       row.find("open_ties") == nullptr ? 0
                                        : count_at(row, "open_ties", 0, any_count / Shard::most)},
      text_at("warning"),
      text_at("definition"),
      text_at("cannot_leap"),
      environment};
}

}  // namespace

Json::Object to_json(const Result& result, double alpha) {
  const Sample& regret = result.summary.regret;
  Json::Object row{
      {"policy", result.policy},
      {"horizon", result.horizon},
      {"runs", regret.size},
      {"mean", regret.mean()},
      {"standard_error", regret.standard_error()},
      {"interval", regret.interval(alpha)},
      {"trivial_bound", regret.range},
      {"switched", result.summary.switched},
      {"exhausted", result.summary.exhausted},
      {"state", Json::Object{{"environment", fmt::format("{:016x}", result.fingerprint)},
                             {"sum", regret.sum.to_string()},
                             {"sum_of_squares", regret.sum_of_squares.to_string()},
                             {"low_ends", flat(regret.low_ends)},
                             {"high_ends", flat(regret.high_ends)}}}};
  if (result.definition)
    row.insert(row.end(),
               {{"definition", *result.definition}, {"open_ties", result.summary.open_ties}});
  if (!result.environment.empty()) row.push_back({"environment", result.environment});
  if (result.cannot_leap) row.push_back({"cannot_leap", *result.cannot_leap});
  if (result.warning) row.push_back({"warning", *result.warning});
  return row;
}

Json::Object to_json(const Results& results) {
  Json::Array rows;
  for (const Result& row : results.rows) rows.emplace_back(to_json(row, results.alpha_per_row()));
  Json::Object json{
      {"version", results.version},
      {"environment", results.environment},
      {"seed", results.seed},
      {"alpha", results.alpha},
      {"max_steps", results.max_steps},
      {"runs", results.runs},
      {"shard", Json::Object{{"index", results.shard.index}, {"count", results.shard.count}}},
      {"results", rows}};
  if (!results.feedback.empty()) json.push_back({"feedback", results.feedback});
  return json;
}

namespace {

Results read_results(const Json& document) {
  require_known_format(document.at("format"));
  const Json::Array& rows = document.at("results").array();
  const Count shards = count_at(document.at("shard"), "count", 1, Shard::most);
  Results results{document.at("version").string(),
                  document.at("environment").string(),
                  static_cast<std::uint64_t>(count_at(document, "seed", 0, any_count)),
                  parse_probability(document.at("alpha").numeral()).to_double(),
                  count_at(document, "max_steps", 1, any_count),
                  count_at(document, "runs", 1, any_count),
                  {count_at(document.at("shard"), "index", 0, shards - 1), shards}};
  if (const Json* feedback = document.find("feedback")) results.feedback = feedback->string();
  for (const Json& row : rows) {
    at_place(fmt::format("results[{}]", results.rows.size()), [&] {
      results.rows.push_back(read_result(row, results.runs_in_shard(), results.environment));
    });
  }
  return results;
}

}  // namespace

Results parse_results(std::string_view text) {
  return read_as(FileKind::results, text, [text] { return read_results(parse_json(text)); });
}

}  // namespace banditcheck

#include <fmt/format.h>
#include <banditcheck/checks/formats/environment_origin.hpp>
#include <banditcheck/checks/text/fields.hpp>
#include <banditcheck/checks/text/numbers.hpp>
#include <numeric>

namespace banditcheck {
namespace {

std::vector<std::vector<Count>> read_row_counts(const Json& table, std::size_t actions,
                                                std::size_t contexts) {
  const auto is_whole = [contexts](const Json& row) { return row.array().size() == contexts; };
  if (table.array().size() != actions || !std::ranges::all_of(table.array(), is_whole))
    refuse("expected {} rows of {} entries, as in marginals", actions, contexts);
  std::vector<std::vector<Count>> counts(actions);
  for (std::size_t action = 0; action < actions; ++action) {
    for (const Json& entry : table.array()[action].array())
      counts[action].push_back(parse_count(entry.numeral(), 0, 1'000'000'000'000));
  }
  return counts;
}

Units read_units(const Json& object) {
  const Fields fields(object, {"name", "is_cost", "zero", "one"});
  Units units{fields["name"].string(), parse_rational(fields["zero"].numeral()),
              parse_rational(fields["one"].numeral())};
  if (units.zero == units.one) refuse("zero and one must differ");
  if (fields["is_cost"].boolean() != units.is_cost())
    refuse("is_cost must be true exactly if one is below zero");
  return units;
}

bool read_is_unsafe(const Json& pooling) {
  if (pooling.string() != "unsafe" && pooling.string() != "unknown")
    refuse("a log shows \"unsafe\" or \"unknown\", not {}", quote(pooling.string()));
  return pooling.string() == "unsafe";
}

}  // namespace

std::string Units::sentence() const {
  return fmt::format(
      "Policies are given rewards from 0, where {} is {:.10g}, to 1, where it is {:.10g}.",
      quote(name), zero.to_double(), one.to_double());
}

Json Units::json() const {
  return Json::Object{
      {"name", name}, {"is_cost", is_cost()}, {"zero", exact_text(zero)}, {"one", exact_text(one)}};
}

std::string LogOrigin::caution() const {
  Count rows = 0;
  for (const std::vector<Count>& row : counts) rows = std::reduce(row.begin(), row.end(), rows);
  return fmt::format(
      "the numbers are estimates from a log of {} rows, and what is computed from them takes them "
      "for the truth. Only the advice of `fit` carries the log's uncertainty{}",
      with_commas(rows), units.are_rewards() ? "" : ". Rewards and regrets are scaled to [0, 1]");
}

Json LogOrigin::json() const {
  return Json::Object{{"counts", counts},           {"units", units.json()},
                      {"pooling", pooling()},       {"alpha", alpha},
                      {"least_alpha", least_alpha}, {"drifts", drifts},
                      {"reason", reason},           {"advice", advice}};
}

LogOrigin read_log_origin(const Json& object, std::size_t actions, std::size_t contexts) {
  const Fields fields(
      object, {"counts", "units", "pooling", "alpha", "least_alpha", "drifts", "reason", "advice"});
  const auto read = [&fields](const std::string& key, const auto& reader) {
    const Json& value = fields[key];
    return at_place(key, [&] { return reader(value); });
  };
  const auto chance = [](const Json& value) {
    return parse_probability(value.numeral()).to_double();
  };
  const auto text = [](const Json& value) { return value.string(); };
  return {
      read("counts", [&](const Json& value) { return read_row_counts(value, actions, contexts); }),
      read("units", read_units),
      read("pooling", read_is_unsafe),
      read("alpha", chance),
      read("least_alpha", chance),
      read("drifts", [](const Json& value) { return value.boolean(); }),
      read("reason", text),
      read("advice", text)};
}

}  // namespace banditcheck

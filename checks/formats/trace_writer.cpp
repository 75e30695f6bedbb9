#include <banditcheck/checks/formats/trace_writer.hpp>

#include <banditcheck/checks/text/csv_writer.hpp>
#include <banditcheck/checks/text/errors.hpp>
#include <banditcheck/checks/text/limits.hpp>
#include <banditcheck/checks/text/numbers.hpp>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <set>
#include <utility>

namespace banditcheck {
namespace {

/// In quotes, as JSON would have it.
std::string features_cell(const FeatureRows& features, std::size_t actions) {
  if (features.values.size() == features.size)
    return fmt::format(R"("[{}]")", fmt::join(features.values, ", "));
  Strings rows;
  for (Action action = 0; action < actions; ++action)
    rows.push_back(fmt::format("[{}]", fmt::join(features.of(action), ", ")));
  return fmt::format(R"("[{}]")", join(rows, ", "));
}

Labels as_trace_cells(const Labels& labels) {
  Labels cells;
  std::set<std::string> as_read;
  for (const std::string& name : labels.names) {
    const auto require = [&name](bool holds, std::string_view fault) {
      if (!holds) refuse("a trace cannot hold the name {}: it {}; rename it", quote(name), fault);
    };
    cells.names.push_back(csv_cell(name));
    require(name.find('\0') == std::string::npos, "has a zero byte");
    // A line holds two names and some numbers.
    require(cells.names.back().size() <= limits::line_bytes * 2 / 5, "is longer than 400 kB");
    require(as_read.insert(with_plain_line_ends(name)).second,
            "differs from another only in how its lines end");
  }
  return cells;
}

}  // namespace

TraceWriter::TraceWriter(std::string path, const Labels& actions, const Labels& contexts,
                         std::string maker, FurtherColumns further)
    : action_cells_(as_trace_cells(actions)),
      context_cells_(as_trace_cells(contexts)),
      file_(std::move(path), std::move(maker)),
      further_(further) {
  file_.write(
      fmt::format("run,t,action,context,reward{}{}{}\n", further.propensity ? ",propensity" : "",
                  further.learned ? ",learned" : "", further.feature_rows > 0 ? ",features" : ""));
}

void TraceWriter::write(Action action, Context context, const Rational& reward,
                        const FurtherCells& cells) {
  std::string further;
  if (further_.propensity)
    further += cells.propensity ? fmt::format(",{}", *cells.propensity) : ",";
  if (further_.learned)
    further += cells.learned == never_learned ? "," : fmt::format(",{}", cells.learned);
  if (cells.features != nullptr)
    further += "," + features_cell(*cells.features, further_.feature_rows);
  file_.write(fmt::format("{},{},{},{},{}{}\n", run_, ++round_, action_cells_[action],
                          context_cells_[context], exact_text(reward), further));
}

}  // namespace banditcheck

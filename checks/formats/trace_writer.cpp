#include <banditcheck/checks/formats/trace_writer.hpp>

#include <banditcheck/checks/text/csv_writer.hpp>
#include <banditcheck/checks/text/errors.hpp>
#include <banditcheck/checks/text/limits.hpp>
#include <banditcheck/checks/text/numbers.hpp>

#include <fmt/format.h>

#include <set>
#include <utility>

namespace banditcheck {
namespace {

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
                         std::string maker, bool has_propensities)
    : action_cells_(as_trace_cells(actions)),
      context_cells_(as_trace_cells(contexts)),
      file_(std::move(path), std::move(maker)),
      has_propensities_(has_propensities) {
  file_.write(
      fmt::format("run,t,action,context,reward{}\n", has_propensities ? ",propensity" : ""));
}

void TraceWriter::write(Action action, Context context, const Rational& reward,
                        std::optional<double> propensity) {
  const std::string last_cell = propensity ? fmt::format("{}", *propensity) : "";
  file_.write(fmt::format("{},{},{},{},{}{}{}\n", run_, ++round_, action_cells_[action],
                          context_cells_[context], exact_text(reward), has_propensities_ ? "," : "",
                          last_cell));
}

}  // namespace banditcheck

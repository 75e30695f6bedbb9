#include <banditcheck/checks/conformance/audit.hpp>
#include <banditcheck/checks/text/errors.hpp>
#include <banditcheck/reference/policy.hpp>

#include <unordered_map>

namespace banditcheck {
namespace {

/// Actions and contexts as the trace writes them.
Labels as_logged(Labels labels, std::size_t size, Count first_index) {
  for (Count number = first_index; labels.names.size() < size; ++number) {
    labels.names.push_back(std::to_string(number));
  }
  return labels;
}

Deviation explain(const Judge& judge, Action played, const TraceLayout& layout) {
  const Count first = layout.first_index.value_or(0);
  return explain_deviation(judge, played, as_logged(layout.action_labels, layout.actions, first),
                           as_logged(layout.context_labels, layout.contexts, first));
}

struct OpenRun {
  Judge judge;
  CoverageMeter meter = {};
};

}  // namespace

Judgement audit(const TraceLog& trace, const PolicySpec& policy, const Leniency& leniency) {
  require_playable(policy, trace.guess(), 1);
  const auto guess = std::make_shared<const PreparedGuess>(policy, trace.guess());
  Judgement judgement{policy};
  bool judged_any = false;
  std::unordered_map<std::size_t, OpenRun> open_runs;
  const bool read_all = trace.visit([&](const LoggedRound& round, const TraceReader& reader) {
    if (judgement.deviation) return true;
    auto open = open_runs.find(round.run);
    if (open == open_runs.end()) {
      open = open_runs.emplace(round.run, OpenRun{{policy, guess, round.horizon, leniency}}).first;
      ++judgement.runs;
    }
    auto& [judge, meter] = open->second;
    ++judgement.rounds;
    judged_any = judged_any || judge.history().rounds >= leniency.warm_start;
    if (judge.accept(round.action)) {
      meter.watch(judge, judgement.reached);
      judge.record(round.action, round.context, round.reward);
    } else {
      judgement.deviation = explain(judge, round.action, trace.layout());
      judgement.notes.push_back(
          fmt::format("That is line {} of the trace{}.", reader.line(),
                      reader.run().empty() ? "" : ", in run " + quote(reader.run())));
    }
    if (round.ends_run) open_runs.erase(open);
    return true;
  });
  if (!read_all) {
    judgement.standing = Standing::undecided;
    judgement.notes.emplace_back("The time limit ended the audit.");
  }
  if (read_all && !judged_any) refuse("--warm-start covers every round, so nothing was judged");
  if (judgement.deviation) judgement.standing = Standing::fails;

  bool studied_all = read_all;
  const Log log = [&](const auto& visit) {
    studied_all = studied_all && trace.visit([&](const LoggedRound& round, const TraceReader&) {
      return visit(round);
    });
  };
  Diagnosis diagnosis =
      diagnose(log, {policy, leniency, trace.has_contexts(), judgement.deviation.has_value()});
  if (studied_all) judgement.diagnosis = std::move(diagnosis);
  return judgement;
}

}  // namespace banditcheck

#include <algorithm>
#include <banditcheck/checks/conformance/judging/file_judge.hpp>
#include <banditcheck/checks/text/errors.hpp>
#include <banditcheck/checks/text/text.hpp>
#include <utility>

namespace banditcheck {

FileJudge::FileJudge(std::shared_ptr<const Setting> setting, Leniency leniency)
    : setting_(std::move(setting)),
      leniency_(std::move(leniency)),
      facts_(setting_->actions(), setting_->contexts(), setting_->policy->reads),
      worlds_{{*setting_, facts_, leniency_.tolerance}} {}

void FileJudge::advance() {
  constexpr std::size_t most_worlds = 64;
  if (std::exchange(has_advanced_, true)) return;
  if (std::ranges::all_of(worlds_, &FileRun::surely_stays)) return;

  std::vector<FileRun> next;
  for (const Lean lean : {Lean::exactly, Lean::to_true, Lean::to_false}) {
    if (lean != Lean::exactly && leniency_.tolerance == 0) break;
    for (FileRun world : worlds_) {
      try {
        world.advance(lean);
      } catch (const std::invalid_argument&) {
        if (lean == Lean::exactly) throw;
        continue;  // The comparison guards a formula that has no value on this side of it.
      }
      const auto is_same = [&world](const FileRun& other) {
        return other.memory().phase == world.memory().phase &&
               hold_the_same(other.memory().slots, world.memory().slots);
      };
      if (std::ranges::none_of(next, is_same)) next.push_back(std::move(world));
    }
  }
  if (next.size() > most_worlds) {
    refuse(
        "in round {}, close decisions leave more than {} ways that the run may have gone; try a "
        "smaller --tolerance",
        facts_.rounds + 1, most_worlds);
  }
  worlds_ = std::move(next);
}

bool FileJudge::allows(FileRun& world, Action action) const {
  if (facts_.rounds < leniency_.warm_start) return true;
  return leniency_.ties_first ? action == world.choice() : world.allows(action);
}

bool FileJudge::accept(Action played) {
  advance();
  const auto forbids = [&](FileRun& world) { return !allows(world, played); };
  if (std::ranges::all_of(worlds_, forbids)) return false;
  if (worlds_.size() > 1) std::erase_if(worlds_, forbids);
  return true;
}

std::vector<Action> FileJudge::allowed() {
  advance();
  std::vector<Action> actions;
  for (Action action = 0; action < setting_->actions(); ++action) {
    if (std::ranges::any_of(worlds_, [&](FileRun& world) { return allows(world, action); }))
      actions.push_back(action);
  }
  return actions;
}

void FileJudge::record(Action action, Context context, const Rational& reward) {
  advance();
  facts_.record(action, context, reward);
  for (FileRun& world : worlds_) world.note_round(action, context, reward);
  has_advanced_ = false;
}

std::string FileJudge::tables(const Deviation& deviation, const Labels& actions,
                              const Labels& contexts) {
  const auto tally_row = [](std::string name, const RoundedTally& tally) {
    return Strings{std::move(name), fmt::format("{:.0f}", tally.count),
                   fmt::format("{:.12g}", tally.total)};
  };
  FileRun& world = worlds_.front();
  PreciseValues values(*setting_, facts_, world.memory().slots);
  std::vector<Strings> rows{
      {"action", "pulls", "reward sum", world.phase().rule == Rule::play ? "condition" : "index"}};
  for (Action a = 0; a < setting_->actions(); ++a) {
    if (a >= most_rows && a != deviation.played && a != world.choice()) continue;
    Strings& row = rows.emplace_back(tally_row(actions[a], facts_.actions[a]));
    row.push_back(fmt::format("{:.12g}", values.at(world.phase().value, a).to_double()));
    mark_row(deviation, a, row);
  }
  std::vector<Strings> context_rows{{"context", "visits", "reward sum"}};
  for (Context z = 0; z < std::min(most_rows, setting_->contexts()); ++z)
    context_rows.push_back(tally_row(contexts[z], facts_.contexts[z]));
  return columns(rows, "  ") +
         (setting_->policy->reads.context_tallies() ? "\n" + columns(context_rows, "  ") : "");
}

Deviation FileJudge::explain(Action played, const Labels& actions, const Labels& contexts) {
  Deviation deviation{facts_.rounds + 1, played, allowed(), ""};
  FileRun& world = worlds_.front();
  const PhaseDefinition& phase = setting_->policy->definition.phases[world.memory().phase];
  deviation.explanation = fmt::format(
      "{}The rule, in phase {}: {} {}\n\n{}",
      headline_of(deviation, setting_->policy->name,
                  {setting_->actions(), setting_->contexts(), setting_->horizon}, actions),
      world.memory().phase + 1, name_of(phase.rule), to_text(phase.formula),
      tables(deviation, actions, contexts));
  if (phase.rule != Rule::maximise || leniency_.ties_first) return deviation;

  PreciseValues values(*setting_, facts_, world.memory().slots);
  const double gap = values.at(world.phase().value, world.choice()).to_double() -
                     values.at(world.phase().value, played).to_double();
  if (gap < 1) {
    deviation.tolerance_needed = gap;
    deviation.explanation += fmt::format("\nThis move would have passed with --tolerance {}.\n",
                                         rounded_up(gap * (1 + 1e-6), 2));
  }
  return deviation;
}

}  // namespace banditcheck

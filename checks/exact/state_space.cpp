#include <banditcheck/checks/exact/state_space.hpp>

namespace banditcheck {

StateSpace::StateSpace(const PolicyFile& policy, const Environment& environment, Count horizon,
                       bool tracks_regret)
    : setting_(policy, std::make_shared<Table>(environment.guess()), horizon),
      facts_(setting_),
      run_(setting_, facts_),
      starts_{tallies_at} {
  const Reads reads = reads_from(run_.memory());
  for (std::size_t tally = 0; tally < setting_.actions() + setting_.contexts(); ++tally)
    starts_.push_back(starts_.back() + parts_kept(reads, tally));
  unpacked_.assign(starts_.back() + facts_.visits.size(), 0);
  for (const Rational& gap : environment.gaps())
    gaps_.push_back(sums_.id_of(tracks_regret ? gap : 0));
}

StateSpace::State StateSpace::opening() {
  State state = unpacked_;
  state[memory_at] = number_of(run_.memory());
  return state;
}

Action StateSpace::choose(const State& state, Count rounds) {
  state_ = state;
  rounds_ = rounds;
  unpack(state_, rounds_);
  if (!run_.surely_stays()) {
    run_.advance();
    state_[memory_at] = number_of(run_.memory());
    forget_what_is_not_read(state_);
  }
  return run_.choice();
}

void StateSpace::find_successor(Action action, Context context, SumTable::Id reward,
                                State& successor) {
  successor = state_;
  successor[regret_at] = sums_.add(successor[regret_at], gaps_[action]);
  const Reads reads = reads_from_[state_[memory_at]];
  for (const std::size_t tally : {action, setting_.actions() + context}) {
    const std::size_t parts = parts_kept(reads, tally);
    const std::size_t place = starts_[tally];
    if (parts > 0) ++successor[place];
    if (parts > 1) successor[place + 1] = sums_.add(successor[place + 1], reward);
    if (parts > 2)
      successor[place + 2] =
          sums_.add(successor[place + 2], sums_.id_of(sums_[reward] * sums_[reward]));
  }
  if (reads.any_of({Input::frequency}))
    ++successor[starts_.back() + action * setting_.contexts() + context];
  if (setting_.policy->starts.empty()) return;
  unpack(successor, rounds_ + 1);
  run_.note_round({.action = action, .reward = sums_[reward], .context = context});
  successor[memory_at] = number_of(run_.memory());
}

ExactTally StateSpace::tally_in(const State& state, std::size_t tally) const {
  const auto part = [&](std::size_t number) {
    return starts_[tally] + number < starts_[tally + 1] ? state[starts_[tally] + number] : 0;
  };
  return {part(0), sums_[part(1)], sums_[part(2)]};
}

History StateSpace::history_of(const State& state, Count rounds) const {
  History history(setting_.actions(), setting_.contexts());
  history.rounds = rounds;
  for (std::size_t tally = 0; tally + 1 < starts_.size(); ++tally) {
    const auto [count, total, squares] = tally_in(state, tally);
    (tally < setting_.actions() ? history.actions[tally]
                                : history.contexts[tally - setting_.actions()]) = {count, total};
  }
  return history;
}

std::size_t StateSpace::parts_kept(Reads reads, std::size_t tally) const {
  using enum Input;
  const bool is_action = tally < setting_.actions();
  if (reads.any_of({is_action ? variance : context_variance})) return 3;
  if (reads.any_of(is_action ? Reads{total, mean} : Reads{context_total, context_mean})) return 2;
  return (is_action ? reads.action_tallies() : reads.context_tallies()) ? 1 : 0;
}

void StateSpace::forget_what_is_not_read(State& state) const {
  const Reads reads = reads_from_[state[memory_at]];
  for (std::size_t tally = 0; tally + 1 < starts_.size(); ++tally) {
    for (std::size_t place = starts_[tally] + parts_kept(reads, tally); place < starts_[tally + 1];
         ++place)
      state[place] = 0;
  }
  if (!reads.any_of({Input::frequency}))
    std::fill(state.begin() + static_cast<std::ptrdiff_t>(starts_.back()), state.end(), 0);
}

Reads StateSpace::reads_from(const ExactRun::Memory& memory) const {
  const CompiledPolicy& policy = *setting_.policy;
  Reads reads;
  for (std::size_t number = memory.phase; number < policy.phases.size(); ++number) {
    const CompiledPhase& phase = policy.phases[number];
    const bool will_freeze = number > memory.phase || !memory.has_frozen;
    for (const auto& roots : {phase.roots(), values_of(phase.updates),
                              will_freeze ? values_of(phase.freeze) : std::vector<NodeId>()}) {
      for (const NodeId root : roots) reads |= policy.graph[root].reads;
    }
    if (phase.rule == Rule::play) reads |= {Input::count};  // It takes the least played.
  }
  if (reads.regressions()) reads |= {Input::total};
  return reads;
}

char32_t StateSpace::number_of(const ExactRun::Memory& memory) {
  const Reads reads = reads_from(memory);
  std::vector<std::uint64_t> key{memory.phase, memory.has_frozen ? 1U : 0U,
                                 memory.has_switched ? 1U : 0U};
  for (const auto& slot : memory.slots) {
    if (!slot || !reads.any_of({Input::frozen, Input::state})) continue;
    for (const Precise& value : slot->values) key.push_back(value.origin());
  }
  const auto [entry, is_new] = numbers_.emplace(key, static_cast<char32_t>(memories_.size()));
  if (is_new) {
    memories_.push_back(memory);
    reads_from_.push_back(reads);
    remembered_values_ += key.size();
  }
  return entry->second;
}

void StateSpace::unpack(const State& state, Count rounds) {
  facts_.rounds = rounds;
  for (std::size_t tally = 0; tally + 1 < starts_.size(); ++tally) {
    const std::size_t parts = starts_[tally + 1] - starts_[tally];
    if (state.compare(starts_[tally], parts, unpacked_, starts_[tally], parts) == 0) continue;
    ExactTally exact = tally_in(state, tally);
    if (tally < setting_.actions()) {
      facts_.set_action(tally, std::move(exact));
    } else {
      facts_.set_context(tally - setting_.actions(), std::move(exact));
    }
  }
  std::copy(state.begin() + static_cast<std::ptrdiff_t>(starts_.back()), state.end(),
            facts_.visits.begin());
  if (setting_.policy->ridge) facts_.regressions.refit(facts_.actions);
  unpacked_ = state;
  run_.resume(memories_[state[memory_at]]);
}

}  // namespace banditcheck

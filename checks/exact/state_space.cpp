#include <banditcheck/checks/exact/state_space.hpp>

namespace banditcheck {

StateSpace::StateSpace(const PolicyFile& policy, const Environment& environment, Count horizon,
                       bool tracks_regret)
    : setting_(policy, std::make_shared<Table>(environment.guess()), horizon),
      facts_(setting_.actions(), setting_.contexts(), policy->reads),
      run_(setting_, facts_),
      visits_at_(tallies_at +
                 tally_size * (setting_.actions() +
                               (policy->reads.context_tallies() ? setting_.contexts() : 0))),
      unpacked_(visits_at_ + facts_.visits.size(), 0) {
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
  }
  const Action action = run_.choice();
  forget_what_is_not_read(state_);
  return action;
}

void StateSpace::find_successor(Action action, Context context, SumTable::Id reward,
                                State& successor) {
  successor = state_;
  successor[regret_at] = sums_.add(successor[regret_at], gaps_[action]);
  const Reads reads = reads_from_[state_[memory_at]];
  for (const std::size_t tally : {action, setting_.actions() + context}) {
    const std::array<bool, tally_size> keeps = kept_parts(reads, tally);
    const std::size_t place = tallies_at + tally_size * tally;
    if (keeps[0]) ++successor[place];
    if (keeps[1]) successor[place + 1] = sums_.add(successor[place + 1], reward);
    if (keeps[2])
      successor[place + 2] =
          sums_.add(successor[place + 2], sums_.id_of(sums_[reward] * sums_[reward]));
  }
  if (reads.any_of({Input::frequency}))
    ++successor[visits_at_ + action * setting_.contexts() + context];
  if (setting_.policy->starts.empty()) return;
  unpack(successor, rounds_ + 1);
  run_.note_round(action, context, sums_[reward]);
  successor[memory_at] = number_of(run_.memory());
}

History StateSpace::history_of(const State& state, Count rounds) const {
  History history(setting_.actions(), setting_.contexts());
  history.rounds = rounds;
  for (std::size_t place = tallies_at, tally = 0; place < visits_at_;
       place += tally_size, ++tally) {
    (tally < setting_.actions()
         ? history.actions[tally]
         : history.contexts[tally - setting_.actions()]) = {state[place], sums_[state[place + 1]]};
  }
  return history;
}

std::array<bool, StateSpace::tally_size> StateSpace::kept_parts(Reads reads,
                                                                std::size_t tally) const {
  using enum Input;
  if (tally < setting_.actions())
    return {reads.action_tallies(), reads.any_of({total, mean, variance}),
            reads.any_of({variance})};
  return {reads.context_tallies(), reads.any_of({context_total, context_mean, context_variance}),
          reads.any_of({context_variance})};
}

void StateSpace::forget_what_is_not_read(State& state) const {
  const Reads reads = reads_from_[state[memory_at]];
  for (std::size_t place = tallies_at; place < state.size(); ++place) {
    const std::size_t offset = place - tallies_at;
    if (place < visits_at_ ? !kept_parts(reads, offset / tally_size).at(offset % tally_size)
                           : !reads.any_of({Input::frequency}))
      state[place] = 0;
  }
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
  for (std::size_t place = tallies_at, tally = 0; place < visits_at_;
       place += tally_size, ++tally) {
    if (state.compare(place, tally_size, unpacked_, place, tally_size) == 0) continue;
    ExactTally exact{state[place], sums_[state[place + 1]], sums_[state[place + 2]]};
    if (tally < setting_.actions()) {
      facts_.set_action(tally, std::move(exact));
    } else {
      facts_.set_context(tally - setting_.actions(), std::move(exact));
    }
  }
  std::copy(state.begin() + static_cast<std::ptrdiff_t>(visits_at_), state.end(),
            facts_.visits.begin());
  unpacked_ = state;
  run_.resume(memories_[state[memory_at]]);
}

}  // namespace banditcheck

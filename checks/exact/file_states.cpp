#include <banditcheck/checks/exact/state_space.hpp>
#include <banditcheck/checks/policies/file_run.hpp>

namespace banditcheck {
namespace {

/// A state is a memory's number, the regret so far, and the tallies that this or a later phase
/// reads.
class FileStates final : public StateSpace {
 public:
  FileStates(const PolicyFile& policy, const Environment& environment, Count horizon,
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

  State opening() override {
    State state = unpacked_;
    state[memory_at] = number_of(run_.memory());
    return state;
  }

  bool take_up(const State& state, Count rounds) override {
    state_ = state;
    rounds_ = rounds;
    return true;
  }

  Action choose() override {
    unpack(state_, rounds_);
    if (!run_.surely_stays()) {
      run_.advance();
      state_[memory_at] = number_of(run_.memory());
    }
    const Action action = run_.choice();
    forget_what_is_not_read(state_);
    return action;
  }

  void find_successor(Action action, Context context, SumTable::Id reward,
                      State& successor) override {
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

  SumTable::Id reward_id(const Rational& reward) override { return sums_.id_of(reward); }
  [[nodiscard]] const Rational& regret(const State& state) const override {
    return sums_[state[regret_at]];
  }
  [[nodiscard]] bool has_switched(const State& state) const override {
    return memories_[state[memory_at]].has_switched;
  }
  [[nodiscard]] double bytes() const override {
    return 200.0 * static_cast<double>(sums_.size() + remembered_values_);
  }

  void add_caveats(ExactResult& result) const override {
    result.open_ties = run_.open_ties();
    result.has_rounded_state = run_.has_rounded_state();
  }

 private:
  static constexpr std::size_t memory_at = 0;
  static constexpr std::size_t regret_at = 1;
  static constexpr std::size_t tallies_at = 2;
  /// A count, a total and a sum of squares. The actions' tallies come before the contexts'.
  static constexpr std::size_t tally_size = 3;

  [[nodiscard]] std::array<bool, tally_size> kept_parts(Reads reads, std::size_t tally) const {
    using enum Input;
    if (tally < setting_.actions())
      return {reads.action_tallies(), reads.any_of({total, mean, variance}),
              reads.any_of({variance})};
    return {reads.context_tallies(), reads.any_of({context_total, context_mean, context_variance}),
            reads.any_of({context_variance})};
  }

  void forget_what_is_not_read(State& state) const {
    const Reads reads = reads_from_[state[memory_at]];
    for (std::size_t place = tallies_at; place < state.size(); ++place) {
      const std::size_t offset = place - tallies_at;
      if (place < visits_at_ ? !kept_parts(reads, offset / tally_size).at(offset % tally_size)
                             : !reads.any_of({Input::frequency}))
        state[place] = 0;
    }
  }

  [[nodiscard]] Reads reads_from(const FileRun::Memory& memory) const {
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

  char32_t number_of(const FileRun::Memory& memory) {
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

  void unpack(const State& state, Count rounds) {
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

  Setting setting_;
  ExactFacts facts_;
  FileRun run_;
  std::size_t visits_at_;
  SumTable sums_;
  std::vector<SumTable::Id> gaps_;
  std::vector<FileRun::Memory> memories_;
  /// By memory: what is read from then on.
  std::vector<Reads> reads_from_;
  std::map<std::vector<std::uint64_t>, char32_t> numbers_;
  std::size_t remembered_values_ = 0;

  State state_;
  Count rounds_ = 0;
  /// The state whose tallies `facts_` holds.
  State unpacked_;
};

}  // namespace

std::unique_ptr<StateSpace> file_states(const PolicyFile& policy, const Environment& environment,
                                        Count horizon, bool tracks_regret) {
  return std::make_unique<FileStates>(policy, environment, horizon, tracks_regret);
}

}  // namespace banditcheck

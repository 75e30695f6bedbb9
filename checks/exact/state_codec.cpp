#include <banditcheck/checks/exact/state_codec.hpp>

namespace banditcheck {

SumTable::Id SumTable::id_of(const Rational& value) {
  const auto [entry, is_new] = ids_.emplace(value, static_cast<Id>(values_.size()));
  if (is_new) values_.push_back(value);
  return entry->second;
}

SumTable::Id SumTable::add(Id a, Id b) {
  if (b == zero) return a;
  const auto [entry, is_new] = sums_.try_emplace(std::uint64_t{a} << 32 | b);
  if (is_new) entry->second = id_of(values_[a] + values_[b]);
  return entry->second;
}

StateCodec::StateCodec(PolicySpec policy, const Environment& environment, bool tracks_regret)
    : policy_(std::move(policy)),
      actions_(environment.actions()),
      contexts_(environment.contexts()),
      contexts_at_(actions_at +
                   (policy_.family == Family::ucb || policy_.is_adaptive() ? 2 * actions_ : 0)),
      visits_at_(contexts_at_ + (policy_.uses_contexts() ? 2 * contexts_ : 0)) {
  for (const Rational& gap : environment.gaps())
    gaps_.push_back(sums_.id_of(tracks_regret ? gap : 0));
  guesses_.emplace_back(policy_, environment.guess());
}

StateCodec::State StateCodec::opening(Phase phase) const {
  State state(visits_at_ + (policy_.family == Family::hac_ucb ? actions_ * contexts_ : 0), 0);
  set_phase(state, phase);
  return state;
}

void StateCodec::unpack(const State& state, History& history) const {
  const auto read = [&](std::vector<Tally>& tallies, std::size_t from, std::size_t to) {
    for (std::size_t place = from; place < std::min(to, state.size()); place += 2) {
      tallies[(place - from) / 2].count = state[place];
      tallies[(place - from) / 2].sum = sums_[state[place + 1]];
    }
  };
  read(history.actions, actions_at, contexts_at_);
  read(history.contexts, contexts_at_, visits_at_);
  for (std::size_t pair = 0; visits_at_ + pair < state.size(); ++pair) {
    history.visits[pair / contexts_][pair % contexts_] = state[visits_at_ + pair];
  }
}

void StateCodec::set_guess(State& state, const Table& guess) {
  const auto [entry, is_new] = guess_ids_.emplace(guess, static_cast<char32_t>(guesses_.size()));
  if (is_new) guesses_.emplace_back(policy_, guess);
  state[guess_at] = entry->second;
}

void StateCodec::set_phase(State& state, Phase phase) const {
  state[phase_at] = static_cast<char32_t>(phase);
  if (phase == Phase::first_step) return;
  state.resize(phase == Phase::per_action ? contexts_at_ : visits_at_);
  if (phase == Phase::per_action) state[guess_at] = 0;
}

void StateCodec::add_to_tally(State& state, std::size_t place, SumTable::Id reward) {
  ++state[place];
  state[place + 1] = sums_.add(state[place + 1], reward);
}

void StateCodec::record(State& state, Action action, Context context, SumTable::Id reward) {
  state[regret_at] = sums_.add(state[regret_at], gaps_[action]);
  if (contexts_at_ > actions_at) add_to_tally(state, actions_at + 2 * action, reward);
  if (state.size() > contexts_at_) add_to_tally(state, contexts_at_ + 2 * context, reward);
  if (state.size() > visits_at_) ++state[visits_at_ + action * contexts_ + context];
}

double StateCodec::bytes() const {
  return 200.0 * static_cast<double>(sums_.size() + guesses_.size() * (actions_ * contexts_ + 2));
}

}  // namespace banditcheck

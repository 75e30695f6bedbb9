#include <banditcheck/checks/decisions/exact_chances.hpp>
#include <banditcheck/checks/decisions/exact_draws.hpp>
#include <banditcheck/checks/numeric/draw_action.hpp>
#include <banditcheck/checks/numeric/rounding_mode.hpp>
#include <banditcheck/checks/policies/no_value.hpp>
#include <banditcheck/checks/simulation/formulas/file_run.hpp>

namespace banditcheck {

FileRun::FileRun(const FileGame& game, const Random& chance, SlotDetail detail,
                 KeptSlots::Replay replay)
    : game_(game),
      kernels_(game.plan.kernels),
      random_(chance),
      facts_(game.table, game.setting),
      sheet_(game.plan, facts_, game.setting.horizon, &help_),
      ties_(sheet_, facts_, &kept_, game.table),
      kept_(game.setting, game.table, facts_, sheet_, ties_, detail, std::move(replay)),
      help_(sheet_, ties_, random_),
      leader_(sheet_, ties_),
      weights_(sheet_, ties_),
      recalls_(game.recalls.borrow(game.plan.phases.size())),
      chances_(sheet_.frame.blocks_in_row * lanes_in_block) {
  const RoundingMode upward(FE_UPWARD);
  sheet_.frame.chances = chances_.data();
  kept_.assign(game.plan.start, Stage::start, 0);
}

template <class Decide>
auto FileRun::exactly(const std::vector<NodeId>& roots, const Decide& decide) {
  const RoundingMode usual(FE_TONEAREST);
  ExactRun& run = kept_.exact_run(phase_, roots);
  PreciseValues precise(game_.setting, facts_, run.memory().slots);
  const auto decision = decide(run, precise);
  open_ties_ += precise.arithmetic.open_ties;
  return decision;
}

void FileRun::enter_phase() {
  formulas_ = &game_.setting.policy->phases[phase_];
  plan_ = &game_.plan.phases[phase_];
  sheet_.frame.round = static_cast<double>(facts_.rounds + 1);
  kept_.assign(plan_->freeze, Stage::freeze, phase_);
  ties_.follow(plan_->rule);
  leader_.follow(plan_->rule);
  weights_.follow(plan_->rule, formulas_->exponent.has_value());
  std::optional<PhaseRecall>& recall = (*recalls_)[phase_];
  recall_ = recall ? &*recall : &recall.emplace(*plan_, kernels_, game_.setting.horizon);
  std::ranges::fill(chances_, 1);
  fixed_explore_ = formulas_->explore ? std::nullopt : std::optional(0.0);
  sheet_.is_stale = true;
}

bool FileRun::goes_on() {
  const auto truths = [this](NodeId id) {
    return kernels_.truths(sheet_.frame, sheet_.place_of(id));
  };
  const Truths always{.has_true = true, .has_false = false, .has_open = false};
  const Truths lasts = formulas_->condition ? truths(*formulas_->condition) : always;
  const Truths moves = formulas_->rule == Rule::play ? truths(plan_->rule) : always;
  if (!lasts.has_open && (lasts.has_false || !moves.has_open)) {
    has_switched_ = has_switched_ || lasts.has_false;
    return !lasts.has_false && moves.has_true;
  }
  return exactly(game_.setting.policy->roots_of(phase_, Stage::condition),
                 [this](ExactRun& run, PreciseValues& /*precise*/) {
                   const bool holds = run.goes_on();
                   has_switched_ = has_switched_ || run.memory().has_switched;
                   return holds;
                 });
}

[[gnu::always_inline]] inline bool FileRun::stays() {
  if (plan_ == nullptr) [[unlikely]] {
    enter_phase();
    return false;
  }
  if (sheet_.is_stale) [[unlikely]] {
    sheet_.is_stale = false;
    sheet_.frame.round = static_cast<double>(facts_.rounds + 1);
    sheet_.run(plan_->whole);
    change_ = Change::all;
  }
  if ((!formulas_->condition && formulas_->rule != Rule::play) || goes_on()) return true;
  if (phase_ + 1 == game_.plan.phases.size())
    throw std::invalid_argument(no_move_message(*game_.setting.policy, facts_.rounds + 1));
  ++phase_;
  plan_ = nullptr;
  return false;
}

Action FileRun::exact_choice() {
  return exactly({formulas_->value},
                 [](ExactRun& run, PreciseValues& /*precise*/) { return run.choice(); });
}

Action FileRun::least_played() {
  std::optional<Action> least;
  const RowPlace truths = sheet_.place_of(plan_->rule);
  for (Action action = 0; action < facts_.actions.size(); ++action) {
    const Enclosure truth = sheet_.at(truths, action, 0);
    if (truth.is_false()) continue;
    if (!truth.is_true()) return exact_choice();
    if (!least || facts_.actions[action].count < facts_.actions[*least].count) least = action;
  }
  return least.value_or(0);
}

[[gnu::always_inline]] inline Action FileRun::by_rule() {
  if (formulas_->rule == Rule::play) return least_played();
  return leader_.find(change_) ? leader_.action() : exact_choice();
}

Action FileRun::maximiser_of_draws() {
  const Random before = random_;
  sheet_.frame.is_unsure = false;
  sheet_.run(plan_->draws);
  if (!sheet_.frame.is_unsure && leader_.find(Change::all)) return leader_.action();
  // New draws would favour whatever needs no second look, so the same ones are made again.
  random_ = before;
  return exactly({formulas_->value}, [this](ExactRun& run, PreciseValues& precise) {
    return ExactDraws(game_.setting, run).choice(precise, random_);
  });
}

double FileRun::exact_chance_of_exploring() {
  return exactly({formulas_->explore.value_or(0)}, [this](ExactRun& run, PreciseValues& precise) {
    return exact_explore(game_.setting, run, precise, facts_.rounds + 1);
  });
}

[[gnu::always_inline]] inline double FileRun::explore() {
  if (fixed_explore_) return *fixed_explore_;
  const NodeId id = formulas_->explore.value_or(0);
  const auto [low, high] = sheet_.at({id});
  if (!(high <= 1 && high - low <= narrow_share * low)) return exact_chance_of_exploring();
  if (game_.plan.graph[id].is_constant()) fixed_explore_ = high;
  return high;
}

Action FileRun::by_exact_weights() {
  return exactly(game_.setting.policy->roots_of(phase_, Stage::rule),
                 [this](ExactRun& run, PreciseValues& precise) {
                   std::vector<double> chances;
                   exact_chances(game_.setting, run, precise, facts_.rounds + 1, chances);
                   std::ranges::copy(chances, chances_.begin());
                   return draw_action(chances, random_);
                 });
}

[[gnu::always_inline]] inline Action FileRun::by_weights() {
  if (!weights_.weigh(change_)) return by_exact_weights();
  const double share = explore();
  return weights_.share_out(share, random_.uniform(), chances_);
}

[[gnu::always_inline]] inline Action FileRun::move() {
  if (formulas_->rule == Rule::weights) return by_weights();
  const Action best = plan_->draws.empty() ? by_rule() : maximiser_of_draws();
  const bool explores = formulas_->explore && random_.uniform() < explore();
  return explores ? random_.below(sheet_.frame.actions) : best;
}

[[gnu::always_inline]] inline std::size_t FileRun::update_state(const KeptSlots::Round& round) {
  const Pull& pull = round.pull;
  sheet_.frame.seen = pull.context;
  sheet_.frame.played = pull.action;
  sheet_.frame.reward = pull.reward;
  sheet_.frame.has_changed_state = false;
  sheet_.frame.has_changed_others = false;
  ties_.last_pull = &pull;

  kept_.assign(plan_->update, Stage::updates, phase_, &round);
  if (!sheet_.frame.has_changed_state) return 0;
  return sheet_.frame.has_changed_others ? 2 : 1;
}

[[gnu::always_inline]] inline void FileRun::recall_tallies(Action action) {
  if (plan_->of_tallies.key == RecallKey::none) return;
  if (plan_->of_tallies.key == RecallKey::count)
    return recall_->of_tallies.compute<RecallKey::count>(sheet_, {facts_.count_of(action), 0, 0});
  const auto [count, total, squares] = facts_.short_sums(action);
  recall_->of_tallies.compute<RecallKey::tallies>(sheet_, {count, total, squares});
}

[[gnu::always_inline]] inline void FileRun::recompute(std::size_t reach) {
  change_ = plan_->change_of_rule[reach];
  if (sheet_.is_stale) return;
  if (plan_->of_round.key == RecallKey::round)
    recall_->of_round.compute<RecallKey::round>(sheet_, {facts_.rounds, 0, 0});
  sheet_.run(plan_->after_round[reach]);
}

[[gnu::always_inline]] inline void FileRun::record(const Pull& pull) {
  Frame& frame = sheet_.frame;
  streak_ = streak_ * static_cast<Count>(frame.action == pull.action) + 1;
  if (game_.plan.has_contexts) {
    frame.focus(pull.action, pull.context);
  } else {
    frame.focus(pull.action);
  }
  recall_tallies(pull.action);
  std::size_t reach = 0;
  if (!formulas_->updates.empty())
    reach = update_state(
        {pull, std::span(chances_).first(formulas_->rule == Rule::weights ? frame.actions : 0),
         facts_.rounds});
  frame.round += 1;
  recompute(reach);
}

void FileRun::defer(OutcomeSource& source, Action action) {
  const CompiledPolicy& policy = *game_.setting.policy;
  const Count delay = draw_delay(source, policy.lateness());
  LatePull late{pull_from(game_.table, source, action), {}};
  if (policy.reads.any_of({Input::probability})) late.chances = chances_;
  facts_.note_move(action);
  pending_.add({policy.lateness().due(facts_.rounds, delay), facts_.rounds, std::move(late)});
  sheet_.frame.round += 1;
  // An outcome that is due now will bring the formulas up to date.
  if (!pending_.has_due(facts_.rounds)) recompute(0);
}

void FileRun::learn_due() {
  Frame& frame = sheet_.frame;
  const auto [due, round_of_move, late] = pending_.take();
  facts_.learn(late.pull);
  frame.focus(late.pull.action, late.pull.context);
  recall_tallies(late.pull.action);
  std::size_t reach = 0;
  if (!formulas_->updates.empty()) {
    frame.round = static_cast<double>(round_of_move);
    frame.chances = late.chances.data();
    reach = update_state({late.pull, late.chances, round_of_move});
    frame.round = static_cast<double>(facts_.rounds + 1);
  }
  frame.learned += 1;
  recompute(reach);
}

Count FileRun::play_late(OutcomeSource& source, Count steps) {
  const Count before = facts_.rounds;
  for (; steps > 0; --steps) {
    if (pending_.has_due(facts_.rounds)) {
      learn_due();
      continue;
    }
    if (!stays()) break;
    change_ = Change::all;
    defer(source, move());
  }
  return facts_.rounds - before;
}

Count FileRun::play(OutcomeSource& source, Count rounds) {
  const RoundingMode upward(FE_UPWARD);
  if (game_.plan.is_late) return play_late(source, rounds);
  Count played = 0;
  for (; played < rounds && stays(); ++played) record(facts_.pull(source, move()));
  return played;
}

std::vector<Count> FileRun::pulls() const {
  std::vector<Count> moves(facts_.actions.size());
  for (Action action = 0; action < moves.size(); ++action) moves[action] = facts_.count_of(action);
  for (const auto& entry : pending_.entries()) ++moves[entry.outcome.pull.action];
  return moves;
}

bool FileRun::is_ready() {
  const RoundingMode upward(FE_UPWARD);
  return stays();
}

Action FileRun::choice() {
  const RoundingMode upward(FE_UPWARD);
  return by_rule();
}

void FileRun::record_leap(const std::vector<Batch>& batches) {
  for (const auto& [outcome, times] : batches) facts_.record(outcome, times);
  sheet_.is_stale = true;
}

}  // namespace banditcheck

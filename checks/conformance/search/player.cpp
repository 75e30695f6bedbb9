#include <banditcheck/checks/conformance/search/player.hpp>
#include <banditcheck/checks/conformance/search/round_cap.hpp>
#include <banditcheck/checks/policies/pending_outcomes.hpp>

#include <banditcheck/checks/conformance/judge/make_judge.hpp>
#include <banditcheck/checks/conformance/search/steering.hpp>

#include <algorithm>
#include <deque>
#include <variant>

namespace banditcheck {

namespace {

/// Gives the outcomes and the features of an earlier run, whatever is played.
class Rerun final : public Opponent {
 public:
  explicit Rerun(const Episode& model) : model_(model) {}

  SharedFeatures features() override { return model_.rounds.at(done_).features; }
  void respond(Action played, std::vector<Round>& rounds) override {
    rounds.emplace_back(model_.rounds.at(done_++)).action = played;
  }
  [[nodiscard]] bool is_finished() const override {
    return static_cast<Count>(done_) >= std::min(model_.setup.horizon, std::ssize(model_.rounds));
  }

 private:
  const Episode& model_;
  std::size_t done_ = 0;
};

/// Passes a run's rounds to a judge, once their outcomes can no longer be changed.
class JudgeFeed {
 public:
  JudgeFeed(Judge* judge, std::size_t run, Episode& episode)
      : judge_(judge), run_(run), episode_(episode) {}

  /// With each round, in order.
  void note(StatedChances stated) {
    if (judge_ != nullptr) stated_.push_back(std::move(stated));
  }

  /// Judges all but the last so many. Returns false, having cut the episode, if that ends the run.
  bool judge_all_but(std::size_t rounds) {
    for (; stated_.size() > rounds; stated_.pop_front()) {
      if (!judge_->judge(run_, episode_.rounds[judged_++], stated_.front()))
        episode_.deviation = judge_->deviation();
      if (!judge_->deviates() && !judge_->has_lost(run_)) continue;
      episode_.rounds.resize(judged_);
      episode_.propensities.resize(std::min(judged_, episode_.propensities.size()));
      return false;
    }
    return true;
  }

 private:
  Judge* judge_;
  std::size_t run_;
  Episode& episode_;
  std::size_t judged_ = 0;
  std::deque<StatedChances> stated_;
};

/// Absent if the agent may be asked for no more moves.
std::optional<Action> move_within_cap(Agent& agent, std::size_t actions) {
  try {
    return checked_choice(agent, actions);
  } catch (const OutOfRounds&) {
    return {};
  }
}

void tell_outcome(Agent& agent, const Episode& episode, Count number) {
  const Round& round = episode.rounds[static_cast<std::size_t>(number - 1)];
  agent.learn({number, round.action, round.context, round.reward,
               round.features ? round.features->of(round.action) : std::span<const double>()});
}

}  // namespace

Player::Player(Agent& agent, const Terms& terms, std::uint64_t number)
    : agent_(agent),
      terms_(terms),
      outcome_seeds_(terms.random(Stream::outcomes, number)),
      run_seeds_(terms.random(Stream::run_seeds, number)) {}

std::uint32_t Player::next_seed() {
  // Other code gets one seed throughout, so that it breaks ties alike when a run is played again.
  auto seed = static_cast<std::uint32_t>(terms_.seed);
  for (bool is_fresh = !terms_.policy->is_random; !is_fresh;
       is_fresh = used_seeds_.insert(seed).second)
    seed = static_cast<std::uint32_t>(run_seeds_.bits() >> 33);  // It fits a signed integer too.
  return seed;
}

const Episode& Player::run(RunSetup setup, Judge* judge, Opponent& opponent) {
  const bool is_random = terms_.policy->is_random;
  const auto& delay = terms_.policy->lateness().delay;
  setup.seed = next_seed();
  setup.is_split = setup.features > 0 || delay;
  const std::size_t number = episodes.size();
  Episode episode{setup};
  JudgeFeed feed(judge, number, episode);
  // A batch is the program's own business, so only delays hold an outcome back.
  PendingOutcomes<std::monostate> untold;
  if (judge != nullptr) judge->open(number, setup);
  agent_.start(setup);
  while (true) {
    if (episode.rounds.size() % 64 == 0) terms_.require_time();
    if (const SharedFeatures features = opponent.features()) agent_.show(*features);
    const std::optional<Action> move = move_within_cap(agent_, setup.actions);
    if (!move) {
      feed.judge_all_but(0);
      episodes.push_back(std::move(episode));
      throw OutOfRounds();
    }
    const Action played = *move;
    StatedChances stated = is_random ? agent_.stated_chances() : StatedChances();
    if (is_random) episode.propensities.push_back(stated.of(played));
    feed.note(drops_lists ? StatedChances{stated.of(played)} : std::move(stated));
    opponent.respond(played, episode.rounds);
    const bool is_last = opponent.is_finished();
    if (!feed.judge_all_but(is_last || !delay ? 0 : static_cast<std::size_t>(delay->high)) ||
        is_last)
      break;
    const Count rounds = std::ssize(episode.rounds);
    untold.add({Lateness().due(rounds, episode.rounds.back().delay), rounds, {}});
    while (untold.has_due(rounds)) tell_outcome(agent_, episode, untold.take().round);
  }
  if (judge != nullptr) judge->close(number);
  if (std::ranges::none_of(episode.propensities, &std::optional<double>::has_value))
    episode.propensities = {};
  episodes.push_back(std::move(episode));
  agent_.finish();
  return episodes.back();
}

const Episode& Player::play(const Scenario& scenario, Judge* judge) {
  Steering steering(scenario, terms_, scenario.seed.value_or(outcome_seeds_.bits()));
  return run(scenario.setup(), judge, steering);
}

void Player::repeat(const Scenario& scenario, Count rounds, Judge* judge) {
  while (rounds > 0 && (judge == nullptr || !judge->deviates()))
    rounds -= std::ssize(play(scenario, judge).rounds);
}

const Episode& Player::replay(const Episode& model, Judge& judge) {
  Rerun rerun(model);
  return run(model.setup, &judge, rerun);
}

Episode rehearse(const Scenario& scenario, const Terms& terms, std::uint64_t number) {
  MutantAgent definition({terms.policy}, terms.habits);
  Player player(definition, terms, number);
  player.play(scenario, nullptr);
  return std::move(player.episodes.back());
}

Episode replay_alone(Agent& agent, const Terms& terms, const Episode& model) {
  return Player(agent, terms).replay(model, *make_judge(terms));
}

}  // namespace banditcheck

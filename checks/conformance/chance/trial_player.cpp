#include <banditcheck/checks/conformance/chance/trial_player.hpp>

namespace banditcheck {

void TrialPlayer::play_run(RunSetup setup, Count length, ChanceJudge* judge,
                           const std::function<Round(Action, Count)>& respond) {
  do {
    setup.seed = static_cast<std::uint32_t>(random_.bits() >> 33);  // It fits a signed integer too.
  } while (!used_seeds_.insert(setup.seed).second);

  const std::size_t run = episodes.size();
  if (judge != nullptr) judge->open(run, setup);
  std::vector<std::optional<double>> propensities;
  const auto answer = [&](Action played) {
    const Round round = respond(played, std::ssize(propensities));
    const StatedChances stated = agent_.stated_chances();
    propensities.push_back(stated.of(played));
    if (judge != nullptr)
      judge->judge(run, round, drops_lists ? StatedChances{propensities.back()} : stated);
    return round;
  };
  const auto is_over = [&](Count rounds) {
    return rounds >= length || (judge != nullptr && judge->deviates());
  };
  episodes.push_back(referee_.run(agent_, setup, nullptr, answer, is_over));
  if (std::ranges::any_of(propensities, &std::optional<double>::has_value))
    episodes.back().propensities = std::move(propensities);
  if (judge != nullptr) judge->close(run);
}

void TrialPlayer::play(const ChanceTrial& trial, Count rounds, ChanceJudge* judge) {
  for (; rounds > 0 && (judge == nullptr || !judge->deviates()); rounds -= trial.length)
    play_run(trial.setup, trial.length, judge,
             [&](Action played, Count round) { return trial.respond(played, round, random_); });
}

void TrialPlayer::replay(const Episode& episode, ChanceJudge& judge) {
  play_run(episode.setup, std::min(episode.setup.horizon, std::ssize(episode.rounds)), &judge,
           [&](Action played, Count round) {
             const Round& model = episode.rounds.at(static_cast<std::size_t>(round));
             return Round{played, model.context, model.reward};
           });
}

}  // namespace banditcheck

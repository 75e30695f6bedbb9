#include <banditcheck/checks/conformance/runs/opening.hpp>

#include <banditcheck/checks/agents/contract.hpp>

#include <unordered_map>

namespace banditcheck {

std::vector<Episode> opening_of(const Log& log) {
  std::vector<Episode> runs;
  std::unordered_map<std::size_t, std::size_t> places;
  Count room = 300'000;
  log([&](const LoggedRound& round) {
    const auto [place, is_new] = places.try_emplace(round.run, runs.size());
    if (is_new) {
      const RunSetup& setup = runs.emplace_back(Episode{round.setup()}).setup;
      if (runs.size() > 1) room -= static_cast<Count>(setup.actions * (1 + setup.contexts / 4));
    }
    Episode& run = runs[place->second];
    run.rounds.push_back(round.in_doubles());
    if (round.propensity) {
      run.propensities.resize(run.rounds.size());
      run.propensities.back() = round.propensity;
    }
    if (round.features) room -= static_cast<Count>(round.features->values.size() / 64);
    return --room > 0;
  });
  return runs;
}

Log log_of(const std::vector<Episode>& episodes) {
  return [&episodes](const auto& visit) {
    for (std::size_t run = episodes.size(); run-- > 0;) {
      const Episode& episode = episodes[run];
      const auto guess = std::make_shared<const Table>(exact_guess(episode.setup));
      for (const Round& round : episode.rounds) {
        if (!visit({run,
                    guess,
                    episode.setup.horizon,
                    &round == &episode.rounds.back(),
                    round.action,
                    round.context,
                    Rational::from_double(round.reward),
                    0,
                    0,
                    {},
                    round.delay,
                    round.features,
                    episode.setup.rewards}))
          return;
      }
    }
  };
}

}  // namespace banditcheck

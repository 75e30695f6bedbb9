#include <fmt/format.h>
#include <banditcheck/checks/conformance/bets/pattern_bets.hpp>
#include <utility>

namespace banditcheck {
namespace {

/// A bettor believes that the odds of its pattern are the law's times one of these.
constexpr std::array tilts{0.05, 0.6, 0.9, 1.1, 1.6, 8.0};

std::string expectation_in_words(Interval expected, Count seen) {
  const bool is_too_many = static_cast<double>(seen) > expected.high;
  const char* hedge = is_too_many ? "at most " : "at least ";
  const double nearest = is_too_many ? expected.high : expected.low;
  return fmt::format("{}{:.{}f}", expected.high - expected.low < 0.5 ? "" : hedge, nearest,
                     nearest < 10 ? 1 : 0);
}

}  // namespace

PatternBets::PatternBets()
    : purse_(patterns().size() * occasions().size() * tilts.size()),
      counts_(patterns().size() * occasions().size()),
      earlier_moves_(1000) {}

void PatternBets::bet_on(std::size_t pattern, const Moment& now, const MoveLaw& law, Action move) {
  const auto score = patterns()[pattern].score;
  for (Action action = 0; action < scores_.size(); ++action) scores_[action] = score(now, action);
  const double top = std::ranges::max(scores_);
  if (std::isinf(top) || top == std::ranges::min(scores_)) return;

  const auto fits = [&](Action action) { return scores_[action] == top; };
  const Interval chance = law.chance_of(fits);
  std::array<double, tilts.size()> payoffs{};
  for (std::size_t i = 0; i < tilts.size(); ++i) {
    const double greatest_mean = 1 + (tilts[i] - 1) * (tilts[i] > 1 ? chance.high : chance.low);
    payoffs[i] = law.payoff(fits(move) ? tilts[i] : 1, greatest_mean);
  }
  for (const std::size_t occasion : occasions_now_) {
    const std::size_t team = pattern * occasions().size() + occasion;
    counts_[team].add(fits(move), chance);
    for (std::size_t i = 0; i < tilts.size(); ++i)
      purse_.settle(team * tilts.size() + i, payoffs[i]);
  }
}

void PatternBets::remember(std::size_t run, RecentMoves& recent, const Moment& now,
                           const Round& round) {
  explored_.resize(std::max(explored_.size(), chances_.size()));
  for (Action action = 0; action < chances_.size(); ++action) {
    if (chances_[action] < now.top_chance)
      explored_[action].add(action == round.action, {chances_[action], chances_[action]});
  }
  if (now.facts.rounds < std::ssize(earlier_moves_))
    earlier_moves_[static_cast<std::size_t>(now.facts.rounds)] = {run, round.action};
  recent.last = round.action;
  // A delayed reward may be steered after later moves are seen, so no bet may rest on it.
  recent.last_reward = round.delay == 0 ? round.reward : 1;
  if (chances_[round.action] < now.top_chance) {
    recent.last_surprise = round.action;
    recent.between_surprises = std::exchange(recent.since_surprise, 0);
  } else {
    ++recent.since_surprise;
  }
}

void PatternBets::bet(std::size_t run, RecentMoves& recent, const RoundedFacts& facts,
                      const NextMove& definition, const Round& round) {
  definition.forecast.split(TieRule::evenly, chances_);
  scores_.resize(chances_.size());
  Moment now{facts, chances_, std::ranges::max(chances_), recent, {}};
  if (facts.rounds < std::ssize(earlier_moves_)) {
    const auto& earlier = earlier_moves_[static_cast<std::size_t>(facts.rounds)];
    if (earlier && earlier->run != run) now.in_earlier_run = earlier->action;
  }
  occasions_now_.clear();
  for (std::size_t occasion = 0; occasion < occasions().size(); ++occasion) {
    if (occasions()[occasion].holds(now)) occasions_now_.push_back(occasion);
  }
  purse_.begin_round();
  for (std::size_t pattern = 0; pattern < patterns().size(); ++pattern)
    bet_on(pattern, now, definition.reference(), round.action);
  remember(run, recent, now, round);
}

Strings PatternBets::findings(const Labels& actions) const {
  Strings found;
  for (Action action = 0; action < explored_.size() && found.size() < 3; ++action) {
    const auto [seen, expected] = explored_[action];
    if (seen == 0 && expected.low >= 12)
      found.push_back(fmt::format("action {} was never explored, where {:.0f} times were expected",
                                  actions[action], expected.low));
  }
  const auto richest = std::ranges::max_element(purse_.wealths());
  if (*richest < 1) return found;
  const std::size_t team =
      static_cast<std::size_t>(richest - purse_.wealths().begin()) / tilts.size();
  const std::string_view pattern = patterns()[team / occasions().size()].words;
  const auto [seen, expected] = counts_[team];
  found.push_back(fmt::format("{} was played {} time(s){}, where {} were expected", pattern,
                              with_commas(seen), occasions()[team % occasions().size()].words,
                              expectation_in_words(expected, seen)));
  if (pattern == repeated_move && static_cast<double>(seen) > expected.high)
    found.emplace_back("so runs seem to repeat their draws: give each run a seed of its own");
  return found;
}

}  // namespace banditcheck

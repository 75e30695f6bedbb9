#include <banditcheck/checks/conformance/conform.hpp>
#include <banditcheck/checks/conformance/search/planner.hpp>
#include <banditcheck/checks/conformance/search/shrink.hpp>
#include <banditcheck/checks/simulation/agent_run.hpp>
#include <banditcheck/checks/text/errors.hpp>

namespace banditcheck {
namespace {

/// The latest runs come first, since they rule out most.
Log log_of(const std::vector<Episode>& episodes) {
  return [&episodes](const auto& visit) {
    for (std::size_t run = episodes.size(); run-- > 0;) {
      const Episode& episode = episodes[run];
      const auto guess = std::make_shared<const Table>(exact_table(episode.setup.marginals));
      for (const Round& round : episode.rounds) {
        if (!visit({run, guess, episode.setup.horizon, &round == &episode.rounds.back(),
                    round.action, round.context, Rational::from_double(round.reward)})) {
          return;
        }
      }
    }
  };
}

Judgement judgement_of(const SearchResult& result, const Referee& referee) {
  Judgement judgement{referee.policy, Standing::holds, std::ssize(result.episodes), result.rounds(),
                      result.reached};
  if (result.deviates()) judgement.deviation = result.episodes.back().deviation;
  judgement.breakdown = result.breakdown;
  if (result.ran_out_of_time) {
    judgement.standing = Standing::undecided;
    judgement.notes.emplace_back("The time limit ended the search.");
  }
  if (judgement.deviation || judgement.breakdown) judgement.standing = Standing::fails;
  return judgement;
}

/// A first deviation comes too early to tell bugs apart, so these runs go on past theirs.
void watch_further(Agent& agent, Referee referee, const Domain& domain,
                   std::vector<Episode>& seen) {
  referee.stops = false;
  Planner planner(referee.policy, domain, referee.leniency, referee.seed + 1);
  Branches ignored;
  for (std::size_t run = 0; run < 12; ++run) {
    seen.push_back(
        referee.play(agent, planner.ordinary(0.4), Random(referee.seed, 2, run), ignored));
  }
}

void find_witness(const AgentFactory& make_agent, const Referee& referee, const Domain& domain,
                  Conformance& found) {
  const Episode failure = found.witness.back();
  const auto agent = make_agent();
  const Episode again = referee.replay(*agent, failure);
  if (again.deviation) {
    const Episode small = referee.replay(*make_agent(), shrink(*agent, referee, domain, again));
    found.witness = {small.deviation ? small : again};
  } else if (const Episode second = referee.replay(*agent, failure); second.deviation) {
    found.witness = {again, second};
    found.judgement.notes.emplace_back(
        "It passes this run once, and fails it the second time: `start` may not reset everything.");
  } else {
    found.judgement.notes.emplace_back(
        "A fresh copy passes this run alone, so the failure depends on earlier runs or on chance.");
  }
  found.judgement.deviation = found.witness.back().deviation;
}

}  // namespace

Conformance conform(const AgentFactory& make_agent, const Referee& referee, const Domain& domain) {
  auto agent = make_agent();
  SearchResult result = search(*agent, referee, domain);
  Conformance found{judgement_of(result, referee)};
  Judgement& judgement = found.judgement;
  judgement.ruled_out = ruled_out(referee.policy, domain) & ~result.reached;
  const bool judged_nothing = referee.leniency.warm_start >= domain.horizon.high;
  if (judgement.unreached().any() || judged_nothing)
    judgement.standing = std::max(judgement.standing, Standing::undecided);
  if (result.deviates()) {
    found.witness = {result.episodes.back()};
    try {
      find_witness(make_agent, referee, domain, found);
      watch_further(*agent, referee, domain, result.episodes);
    } catch (const AgentFailure& failure) {
      judgement.notes.push_back(fmt::format("While the failure was studied: {}", failure.what()));
    } catch (const OutOfTime&) {
      judgement.notes.emplace_back("The time limit ended the study of this failure.");
    }
  }
  agent.reset();
  if (!result.breakdown && !referee.deadline.passed()) {
    judgement.diagnosis = diagnose(log_of(result.episodes),
                                   {referee.policy, referee.leniency, true, result.deviates()});
  }
  return found;
}

Conformance conform_on(const AgentFactory& make_agent, const Referee& referee,
                       const std::vector<Episode>& runs) {
  const auto agent = make_agent();
  const SearchResult result = guarded([&](SearchResult& so_far) {
    for (const Episode& run : runs) {
      if (!so_far.deviates()) so_far.episodes.push_back(referee.replay(*agent, run));
    }
  });
  Conformance found{judgement_of(result, referee)};
  if (result.deviates()) {
    found.judgement.diagnosis =
        diagnose(log_of(result.episodes), {referee.policy, referee.leniency, true, true});
  }
  return found;
}

}  // namespace banditcheck

#include <banditcheck/checks/conformance/vectors.hpp>

#include <banditcheck/checks/agents/protocol.hpp>
#include <banditcheck/checks/conformance/judge/exact_judge.hpp>
#include <banditcheck/checks/conformance/judge/make_judge.hpp>
#include <banditcheck/checks/conformance/mutants/deriver.hpp>
#include <banditcheck/checks/conformance/search/course.hpp>
#include <banditcheck/checks/conformance/search/player.hpp>
#include <banditcheck/checks/conformance/search/search.hpp>
#include <banditcheck/checks/conformance/search/shrink.hpp>
#include <banditcheck/checks/text/errors.hpp>

#include <set>
#include <span>

namespace banditcheck {
namespace {

using Rounds = std::span<const Round>;

Json exactly(double value) { return Json::Number{protocol_number(value)}; }

Json::Object setup_json(const RunSetup& setup) {
  Json::Array marginals;
  for (const auto& row : setup.marginals) {
    Json::Array weights;
    for (const double weight : row) weights.push_back(exactly(weight));
    marginals.emplace_back(std::move(weights));
  }
  return {{"actions", setup.actions},
          {"contexts", setup.contexts},
          {"horizon", setup.horizon},
          {"marginals", marginals}};
}

Json history_json(Rounds rounds) {
  Json::Array actions;
  Json::Array contexts;
  Json::Array rewards;
  for (const Round& round : rounds) {
    actions.emplace_back(round.action);
    contexts.emplace_back(round.context);
    rewards.push_back(exactly(round.reward));
  }
  return Json::Object{{"actions", actions}, {"contexts", contexts}, {"rewards", rewards}};
}

/// A mutant that the vectors should catch, with a run that exposes it.
struct Target {
  std::string name;
  const Mutant* mutant;
  const Episode* episode;
};

/// Known bugs keep their names, with a number where one has several forms.
std::vector<Target> targets_among(const std::vector<Mutant>& mutants,
                                  const std::vector<Episode>& tour, const Terms& terms) {
  std::vector<const Episode*> exposing(mutants.size());
  for (const Episode& episode : tour) {
    const Course course(episode, terms, false);
    for (std::size_t i = 0; i < mutants.size(); ++i) {
      // A vector is one run, which cannot show what is left over from another.
      if (exposing[i] == nullptr && mutants[i].slip != Slip::no_reset &&
          (course.exposes(mutants[i], Course::first_of_ties) & Course::first_of_ties) != 0)
        exposing[i] = &episode;
    }
  }
  std::vector<Target> targets;
  std::map<std::string, int> uses;
  for (std::size_t i = 0; i < mutants.size(); ++i) {
    if (exposing[i] == nullptr) continue;
    const auto& bug = mutants[i].bug;
    const std::string name = bug ? bug->name : "mutant";
    const int use = ++uses[name];
    targets.push_back(
        {bug && use == 1 ? name : fmt::format("{}-{}", name, use), &mutants[i], exposing[i]});
  }
  return targets;
}

class VectorMaker {
 public:
  explicit VectorMaker(const Terms& terms)
      : terms_(terms), make_ways_(terms.policy, terms.leniency) {}

  Json::Object make() {
    const std::vector<Mutant> mutants = derive_mutants(terms_.policy);
    MutantAgent correct({terms_.policy});
    const std::vector<Episode> tour =
        search(correct, *make_judge(terms_), mutants, terms_).episodes;
    bugs_ = targets_among(mutants, tour, terms_);
    add_case({tour.front().setup, {Round{}}});
    for (const Target& bug : bugs_) {
      if (!caught_by_cases_.contains(bug.name)) add_case_for(bug);
    }
    for (const Episode& episode : tour) add_sequence(episode);

    Json::Object descriptions;
    for (const Target& bug : bugs_) descriptions.push_back({bug.name, bug.mutant->description()});
    return {{"policy", terms_.policy->name}, {"tolerance", terms_.tolerance()},
            {"bugs", descriptions},          {"cases", cases_},
            {"sequences", sequences_},       {"definition", terms_.policy->digest}};
  }

 private:
  /// A history holds only the definition's own moves. A reader that explores by the clock could not
  /// follow others, legal as they are.
  void add_case_for(const Target& bug) {
    MutantAgent agent(*bug.mutant);
    MutantAgent correct({terms_.policy});
    std::optional<Episode> exposing;
    if (const Episode failure = replay_alone(agent, terms_, *bug.episode); failure.deviation)
      exposing = up_to_slip(agent, replay_alone(correct, terms_, shrink(agent, terms_, failure)));
    if (!exposing) exposing = up_to_slip(agent, *bug.episode);
    if (exposing) add_case(*exposing);
  }

  /// Cut after the first round in which the agent, told of the moves before, would break the rule.
  std::optional<Episode> up_to_slip(Agent& agent, Episode episode) {
    Ways ways = make_ways_(episode.setup);
    agent.start(episode.setup);
    for (std::size_t done = 0; done < episode.rounds.size(); ++done) {
      if (!std::ranges::binary_search(allowed_moves(ways, terms_.leniency), agent.choose())) {
        episode.rounds.resize(done + 1);
        return episode;
      }
      const Round& round = episode.rounds[done];
      ways.record(round);
      agent.observe(round.action, round.context, round.reward);
    }
    return {};
  }

  /// The bugs that, after `given`, fail to play within `allowed` in some later round of `episode`.
  [[nodiscard]] Strings caught(const Episode& episode, std::size_t given,
                               const std::vector<std::vector<Action>>& allowed) const {
    Strings names;
    for (const Target& bug : bugs_) {
      MutantAgent mutant(*bug.mutant);
      mutant.start(episode.setup);
      bool passes = true;
      for (std::size_t t = 0; passes && t < given + allowed.size(); ++t) {
        const Action chosen = mutant.choose();
        passes = t < given || std::ranges::binary_search(allowed[t - given], chosen);
        mutant.observe(episode.rounds[t].action, episode.rounds[t].context,
                       episode.rounds[t].reward);
      }
      if (!passes) names.push_back(bug.name);
    }
    return names;
  }

  /// Asks for the move of the episode's last round.
  void add_case(const Episode& episode) {
    const Rounds history = Rounds(episode.rounds).first(episode.rounds.size() - 1);
    // No way is dropped, since the reader's own earlier moves may have differed at a close test.
    Ways ways = make_ways_(episode.setup);
    for (const Round& round : history) ways.record(round);
    const std::vector<Action> allowed = allowed_moves(ways, terms_.leniency);
    const Strings names = caught(episode, history.size(), {allowed});
    caught_by_cases_.insert(names.begin(), names.end());
    Json::Object entry = setup_json(episode.setup);
    entry.insert(entry.end(),
                 {{"history", history_json(history)}, {"allowed", allowed}, {"catches", names}});
    cases_.emplace_back(std::move(entry));
  }

  /// The first long stretch of rounds that each have one legal move, and where it starts.
  std::pair<std::size_t, std::vector<std::vector<Action>>> tie_free_stretch(
      const Episode& episode) {
    Ways ways = make_ways_(episode.setup);
    std::vector<std::vector<Action>> moves;
    std::set<Action> played;
    for (const Round& round : episode.rounds) {
      const Action action = round.action;
      const bool is_forced = allowed_moves(ways, terms_.leniency) == std::vector{action} &&
                             ways.all().size() == 1 &&
                             (bugs_.empty() || terms_.policy->reads.contexts() ||
                              played.size() == episode.setup.actions);
      played.insert(action);
      if (moves.size() == longest_sequence || (!is_forced && moves.size() >= shortest_sequence))
        break;
      moves.push_back({action});
      if (!is_forced) moves.clear();
      ways.record(round);
    }
    return {static_cast<std::size_t>(ways.rounds()) - moves.size(), moves};
  }

  void add_sequence(const Episode& episode) {
    if (episode.setup.actions < 2) return;
    const auto [start, moves] = tie_free_stretch(episode);
    if (moves.size() < shortest_sequence) return;
    const Strings names = caught(episode, start, moves);
    const std::size_t known = caught_by_sequences_.size();
    caught_by_sequences_.insert(names.begin(), names.end());
    if (!sequences_.empty() && caught_by_sequences_.size() == known) return;

    Random random = terms_.random(Stream::sequences, sequences_.size());
    Json::Array contexts;
    Json::Array rewards;
    Json::Array expected;
    for (const Round& round : Rounds(episode.rounds).subspan(start, moves.size())) {
      Json::Array context_row;
      Json::Array reward_row;
      for (Action action = 0; action < episode.setup.actions; ++action) {
        const bool is_played = action == round.action;
        context_row.emplace_back(is_played ? round.context : random.below(episode.setup.contexts));
        reward_row.push_back(is_played ? exactly(round.reward) : Json(random.below(2)));
      }
      contexts.emplace_back(std::move(context_row));
      rewards.emplace_back(std::move(reward_row));
      expected.emplace_back(round.action);
    }
    Json::Object entry = setup_json(episode.setup);
    entry.insert(entry.end(),
                 {{"history", history_json(Rounds(episode.rounds).first(start))},
                  {"outcomes", Json::Object{{"contexts", contexts}, {"rewards", rewards}}},
                  {"expected", expected},
                  {"catches", names}});
    sequences_.emplace_back(std::move(entry));
  }

  static constexpr std::size_t shortest_sequence = 10;
  static constexpr std::size_t longest_sequence = 300;

  const Terms& terms_;
  WaysMaker make_ways_;
  std::vector<Target> bugs_;
  std::set<std::string> caught_by_cases_;
  std::set<std::string> caught_by_sequences_;
  Json::Array cases_;
  Json::Array sequences_;
};

}  // namespace

Json::Object make_vectors(const Terms& terms) {
  if (terms.policy->is_random)
    refuse(
        "{} is randomised, so no one move of it is right or wrong; judge it with `conform` or "
        "`audit`",
        terms.policy->name);
  if (terms.policy->takes_features())
    refuse("{} is given features, which vectors do not hold; judge it with `conform` or `audit`",
           terms.policy->name);
  return VectorMaker(terms).make();
}

}  // namespace banditcheck

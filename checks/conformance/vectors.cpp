#include <banditcheck/checks/agents/protocol.hpp>
#include <banditcheck/checks/conformance/mutants/mutant.hpp>
#include <banditcheck/checks/conformance/search/shrink.hpp>
#include <banditcheck/checks/conformance/vectors.hpp>
#include <banditcheck/checks/policies/policy_names.hpp>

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

class VectorMaker {
 public:
  VectorMaker(const Referee& referee, const Domain& domain)
      : referee_(referee), domain_(domain), bugs_(known_bugs(referee.policy)) {
    // A vector is one run, which cannot show what is left over from another.
    std::erase_if(bugs_,
                  [](const KnownBug& bug) { return bug.flaws.slip == Flaws::Slip::no_reset; });
  }

  Json::Object make() {
    Mutant correct(referee_.policy, {});
    const SearchResult tour = search(correct, referee_, domain_);
    add_case({tour.episodes.front().setup, {Round{}}});
    for (const KnownBug& bug : bugs_) {
      if (caught_by_cases_.contains(bug.name)) continue;
      Mutant mutant(referee_.policy, bug.flaws);
      const SearchResult found = search(mutant, referee_, domain_);
      if (found.deviates()) add_case(shrink(mutant, referee_, domain_, found.episodes.back()));
    }
    for (const Episode& episode : tour.episodes) add_sequence(episode);

    Json::Object descriptions;
    for (const KnownBug& bug : bugs_) descriptions.push_back({bug.name, bug.description});
    return {{"policy", name_of(referee_.policy)},
            {"tolerance", referee_.leniency.tolerance.to_double()},
            {"bugs", descriptions},
            {"cases", cases_},
            {"sequences", sequences_}};
  }

 private:
  /// The bugs that, after `given`, fail to play within `allowed` in some later round of `episode`.
  [[nodiscard]] Strings caught(const Episode& episode, std::size_t given,
                               const std::vector<std::vector<Action>>& allowed) const {
    Strings names;
    for (const KnownBug& bug : bugs_) {
      Mutant mutant(referee_.policy, bug.flaws);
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
    // No world is dropped, since the reader's own earlier moves may have differed at a close test.
    Judge judge = referee_.judge_for(episode.setup);
    for (const auto& [action, context, reward] : history) {
      judge.record(action, context, Rational::from_double(reward));
    }
    const Strings names = caught(episode, history.size(), {judge.allowed()});
    caught_by_cases_.insert(names.begin(), names.end());
    Json::Object entry = setup_json(episode.setup);
    entry.insert(
        entry.end(),
        {{"history", history_json(history)}, {"allowed", judge.allowed()}, {"catches", names}});
    cases_.emplace_back(std::move(entry));
  }

  /// The first long stretch of rounds that each have one legal move, and where it starts.
  [[nodiscard]] std::pair<std::size_t, std::vector<std::vector<Action>>> tie_free_stretch(
      const Episode& episode) const {
    Judge judge = referee_.judge_for(episode.setup);
    std::vector<std::vector<Action>> moves;
    for (const auto& [action, context, reward] : episode.rounds) {
      const auto is_played = [](const Tally& tally) { return tally.count > 0; };
      const bool is_forced = judge.allowed() == std::vector{action} && judge.worlds().size() == 1 &&
                             (bugs_.empty() || referee_.policy.uses_contexts() ||
                              std::ranges::all_of(judge.history().actions, is_played));
      if (moves.size() == longest_sequence || (!is_forced && moves.size() >= shortest_sequence))
        break;
      moves.push_back({action});
      if (!is_forced) moves.clear();
      judge.record(action, context, Rational::from_double(reward));
    }
    return {static_cast<std::size_t>(judge.history().rounds) - moves.size(), moves};
  }

  void add_sequence(const Episode& episode) {
    if (episode.setup.actions < 2) return;
    const auto [start, moves] = tie_free_stretch(episode);
    if (moves.size() < shortest_sequence) return;
    const Strings names = caught(episode, start, moves);
    const std::size_t known = caught_by_sequences_.size();
    caught_by_sequences_.insert(names.begin(), names.end());
    if (!sequences_.empty() && caught_by_sequences_.size() == known) return;

    Random random(referee_.seed, 3, sequences_.size());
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

  const Referee& referee_;
  const Domain& domain_;
  std::vector<KnownBug> bugs_;
  std::set<std::string> caught_by_cases_;
  std::set<std::string> caught_by_sequences_;
  Json::Array cases_;
  Json::Array sequences_;
};

}  // namespace

Json::Object make_vectors(const Referee& referee, const Domain& domain) {
  return VectorMaker(referee, domain).make();
}

}  // namespace banditcheck

#include <fmt/core.h>
#include <banditcheck/checks/agents/protocol.hpp>
#include <banditcheck/checks/conformance/mutants/mutant.hpp>
#include <banditcheck/checks/conformance/mutants/mutant_agent.hpp>
#include <banditcheck/checks/conformance/search/file_search.hpp>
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

/// A bug that the vectors should catch.
struct Target {
  std::string name;
  std::string description;
  AgentFactory make_agent;
  /// A run in which it deviates, if one is found.
  std::function<std::optional<Episode>(Agent&)> find_failure;
};

// A vector is one run, which cannot show what is left over from another.
bool spans_runs(const KnownBug& bug) { return bug.flaws.slip == Flaws::Slip::no_reset; }

std::vector<Target> built_in_targets(const Referee& referee, const Domain& domain) {
  const auto find_failure = [&](Agent& agent) {
    const SearchResult found = search(agent, referee, domain);
    return found.deviates() ? std::optional(found.episodes.back()) : std::nullopt;
  };
  std::vector<Target> targets;
  for (const KnownBug& bug : known_bugs(referee.policy.built_in())) {
    if (spans_runs(bug)) continue;
    targets.push_back(
        {bug.name, bug.description,
         [&referee, bug] { return std::make_unique<Mutant>(referee.policy.built_in(), bug.flaws); },
         find_failure});
  }
  return targets;
}

/// The mutants that some run of the tour exposes.
std::vector<Target> file_targets(const Referee& referee, const SearchResult& tour) {
  FileCoverage unused(referee.policy.file());
  std::vector<Course> courses;
  for (const Episode& episode : tour.episodes)
    courses.emplace_back(course_of(episode, referee, unused)).is_played = false;
  std::vector<Target> targets;
  for (const DerivedMutant& mutant : derive_mutants(referee.policy.file(), true).mutants) {
    const auto exposes = [&](const Course& course) {
      return (exposed_by(course, mutant, referee.leniency.tolerance.to_double(), first_of_ties) &
              first_of_ties) != 0;
    };
    const auto course = std::ranges::find_if(courses, exposes);
    if (course == courses.end() || (mutant.bug && spans_runs(*mutant.bug))) continue;
    const Episode& episode = tour.episodes[static_cast<std::size_t>(course - courses.begin())];
    targets.push_back(
        {fmt::format("{}-{}", mutant.bug ? mutant.bug->name : "mutant", targets.size() + 1),
         mutant.description(), [mutant] { return std::make_unique<MutantAgent>(mutant); },
         [&referee, &episode](Agent& agent) {
           const Episode played = referee.replay(agent, episode);
           return played.deviation ? std::optional(played) : std::nullopt;
         }});
  }
  return targets;
}

class VectorMaker {
 public:
  VectorMaker(const Referee& referee, const Domain& domain) : referee_(referee), domain_(domain) {}

  Json::Object make() {
    const AnyPolicy& policy = referee_.policy;
    const auto correct =
        policy.file()
            ? std::unique_ptr<Agent>(std::make_unique<MutantAgent>(DerivedMutant{policy.file()}))
            : std::make_unique<Mutant>(policy.built_in(), Flaws());
    const SearchResult tour = search(*correct, referee_, domain_);
    bugs_ = policy.file() ? file_targets(referee_, tour) : built_in_targets(referee_, domain_);
    add_case({tour.episodes.front().setup, {Round{}}});
    for (const Target& bug : bugs_) {
      if (caught_by_cases_.contains(bug.name)) continue;
      const auto mutant = bug.make_agent();
      if (const auto failure = bug.find_failure(*mutant))
        add_case(shrink(*mutant, referee_, domain_, *failure));
    }
    for (const Episode& episode : tour.episodes) add_sequence(episode);

    Json::Object descriptions;
    for (const Target& bug : bugs_) descriptions.push_back({bug.name, bug.description});
    Json::Object vectors{{"policy", policy.name()},
                         {"tolerance", referee_.leniency.tolerance.to_double()},
                         {"bugs", descriptions},
                         {"cases", cases_},
                         {"sequences", sequences_}};
    if (policy.file()) vectors.push_back({"definition", policy.digest()});
    return vectors;
  }

 private:
  /// The bugs that, after `given`, fail to play within `allowed` in some later round of `episode`.
  [[nodiscard]] Strings caught(const Episode& episode, std::size_t given,
                               const std::vector<std::vector<Action>>& allowed) const {
    Strings names;
    for (const Target& bug : bugs_) {
      const auto agent = bug.make_agent();
      Agent& mutant = *agent;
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
    const auto judge = referee_.judge_for(episode.setup);
    for (const auto& [action, context, reward] : history) {
      judge->record(action, context, Rational::from_double(reward));
    }
    const Strings names = caught(episode, history.size(), {judge->allowed()});
    caught_by_cases_.insert(names.begin(), names.end());
    Json::Object entry = setup_json(episode.setup);
    entry.insert(
        entry.end(),
        {{"history", history_json(history)}, {"allowed", judge->allowed()}, {"catches", names}});
    cases_.emplace_back(std::move(entry));
  }

  /// The first long stretch of rounds that each have one legal move, and where it starts.
  [[nodiscard]] std::pair<std::size_t, std::vector<std::vector<Action>>> tie_free_stretch(
      const Episode& episode) const {
    const auto judge = referee_.judge_for(episode.setup);
    std::vector<std::vector<Action>> moves;
    std::set<Action> played;
    for (const auto& [action, context, reward] : episode.rounds) {
      const bool is_forced = judge->allowed() == std::vector{action} && judge->is_sure_of_phase() &&
                             (bugs_.empty() || referee_.policy.uses_contexts() ||
                              played.size() == episode.setup.actions);
      played.insert(action);
      if (moves.size() == longest_sequence || (!is_forced && moves.size() >= shortest_sequence))
        break;
      moves.push_back({action});
      if (!is_forced) moves.clear();
      judge->record(action, context, Rational::from_double(reward));
    }
    return {static_cast<std::size_t>(judge->rounds()) - moves.size(), moves};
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
  std::vector<Target> bugs_;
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

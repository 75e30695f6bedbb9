#include <banditcheck/checks/conformance/search/control.hpp>
#include <banditcheck/checks/conformance/search/player.hpp>
#include <banditcheck/checks/conformance/search/random_courses.hpp>
#include <banditcheck/checks/conformance/search/script.hpp>
#include <banditcheck/checks/system/parallel.hpp>

namespace banditcheck {
namespace {

class ExactControl final : public Control {
 public:
  ExactControl(std::span<const Mutant> mutants, const Terms& terms)
      : terms_(terms), sites_(sites_in(*terms.policy)), random_(terms.random(Stream::hunt)) {
    for (const Mutant& mutant : mutants) entries_.push_back({&mutant});
  }

  // The short runs exclude most, and the long ones are then spared the mutants that do no harm.
  void review(const std::vector<Episode>& played,
              const std::vector<Scenario>& /*special*/) override {
    constexpr std::size_t short_run = 1500;
    for (const Episode& episode : played) {
      if (episode.rounds.size() <= short_run) watch(episode);
    }
    if (!leads().empty()) set_aside_harmless();
    for (const Episode& episode : played) {
      if (episode.rounds.size() > short_run) watch(episode);
    }
  }

  /// Rehearses scenarios, and gives only one that would exclude a survivor.
  std::optional<Scenario> next_scenario() override {
    constexpr Count most_rehearsed_rounds = 6'000'000;
    while (tries_ + short_tries_ < 8000 && rehearsed_ < most_rehearsed_rounds) {
      const std::vector<std::size_t> numbers = leads();
      if (numbers.empty()) break;
      // What hangs on a few outcomes takes many short runs, so those get a share of the rounds.
      const bool is_short = 1500 * static_cast<Count>(short_tries_) < rehearsed_;
      const Scenario& lead = courses_[random_.pick(numbers)].scenario;
      Scenario scenario = is_short ? short_one_like(lead) : scenario_near(lead);
      ++(is_short ? short_tries_ : tries_);
      const Episode rehearsal = rehearse(scenario, terms_);
      rehearsed_ += std::ssize(rehearsal.rounds) * (1 + std::ssize(numbers) / 8) +
                    (scenario.goal ? planning_cost : 0);
      if (would_learn_from(Course(rehearsal, terms_, true))) return scenario;
    }
    return {};
  }

  void watch(const Episode& played) override {
    if (leads().empty()) return;
    const Course course(played, terms_, true);
    forbids_any_ = forbids_any_ || course.forbids_any();
    for_each_survivor([&](Entry& entry) {
      const Course::TieRules exposed = course.exposes(*entry.mutant, entry.to_exclude);
      entry.was_excluded_once = entry.was_excluded_once || exposed != 0;
      entry.to_exclude &= ~exposed;
    });
  }

  [[nodiscard]] MutantTally tally() const override {
    MutantTally tally;
    for (const Entry& entry : entries_)
      tally.add(*entry.mutant, entry.to_exclude != 0, entry.was_excluded_once);
    return tally;
  }

  [[nodiscard]] bool allows_anything() const override { return !forbids_any_; }

 private:
  struct Entry {
    const Mutant* mutant;
    Course::TieRules to_exclude = Course::both_tie_rules;
    bool was_excluded_once = false;
    std::size_t exposing_course = 0;
  };

  void for_each_survivor(const std::function<void(Entry&)>& work) {
    std::atomic<bool> stop = false;
    for_each_in_parallel(std::ssize(entries_), terms_.threads, stop,
                         [&](Count item, unsigned /*worker*/) {
                           Entry& entry = entries_[static_cast<std::size_t>(item)];
                           if (entry.to_exclude == 0) return;
                           terms_.require_time();
                           work(entry);
                         });
  }

  /// For each survivor, the number of a random course that exposed it.
  [[nodiscard]] std::vector<std::size_t> leads() const {
    std::vector<std::size_t> numbers;
    for (const Entry& entry : entries_) {
      if (entry.to_exclude != 0) numbers.push_back(entry.exposing_course);
    }
    return numbers;
  }

  /// From now on, a mutant has to be excluded only under the tie rules that random courses expose.
  void set_aside_harmless() {
    courses_ = random_courses(terms_);
    forbids_any_ = forbids_any_ || std::ranges::any_of(courses_, [](const RandomCourse& one) {
                     return one.course.forbids_any();
                   });
    for_each_survivor([&](Entry& entry) {
      Course::TieRules harmless = entry.to_exclude;
      for (std::size_t number = 0; number < courses_.size() && harmless != 0; ++number) {
        const Course::TieRules exposed =
            harmless & courses_[number].course.exposes(*entry.mutant, harmless);
        if (exposed != 0) entry.exposing_course = number;
        harmless &= ~exposed;
      }
      entry.to_exclude &= ~harmless;
    });
  }

  bool would_learn_from(const Course& rehearsed) {
    std::atomic<bool> would_learn = false;
    for_each_survivor([&](const Entry& entry) {
      if (!would_learn &&
          (rehearsed.exposes(*entry.mutant, entry.to_exclude) & entry.to_exclude) != 0)
        would_learn = true;
    });
    return would_learn;
  }

  Scenario short_one_like(Scenario lead) {
    lead.rounds = lead.longest_opening = 100;
    lead.noise = random_.pick(std::array{lead.noise, Scenario::Noise::fractions});
    lead.seed = random_.bits();
    return lead;
  }

  /// The lead's own environment, or one of the script's kinds of scenario at about its sizes.
  Scenario scenario_near(const Scenario& lead) {
    const double rounds = 30 * std::pow(tries_ < 200 ? 100.0 : 10'000.0, random_.uniform());
    Scenario scenario = lead;
    if (tries_ % 8 == 0) return scenario;
    if (tries_ % 8 < 3) {
      scenario.rounds = static_cast<Count>(rounds);
      if (random_.below(2) == 0) scenario.aim = Scenario::Aim::near_ties;
    } else {
      Domain near = random_.below(3) > 0 ? narrowed_to(lead.setup(), terms_.domain) : terms_.domain;
      if (random_.below(2) == 0) near.horizon = terms_.domain.horizon;
      Planner planner(terms_, near, Random(random_.bits()));
      scenario = like_scripted(planner, sites_, rounds, random_);
    }
    if (!scenario.goal) scenario.longest_opening = tries_ < 200 ? 20'000 : longest_run;
    scenario.seed = random_.bits();
    return scenario;
  }

  const Terms& terms_;
  std::vector<Site> sites_;
  Random random_;
  std::vector<Entry> entries_;
  std::vector<RandomCourse> courses_;
  bool forbids_any_ = false;
  std::size_t tries_ = 0;
  std::size_t short_tries_ = 0;
  Count rehearsed_ = 0;
};

}  // namespace

std::unique_ptr<Control> exact_control(std::span<const Mutant> mutants, const Terms& terms) {
  return std::make_unique<ExactControl>(mutants, terms);
}

}  // namespace banditcheck

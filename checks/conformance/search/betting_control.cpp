#include <banditcheck/checks/conformance/search/control.hpp>
#include <banditcheck/checks/conformance/search/lead_search.hpp>

namespace banditcheck {
namespace {

class BettingControl final : public Control {
 public:
  BettingControl(BettingJudge& judge, const Terms& terms) : rivals_(judge.rivals()), terms_(terms) {
    rivals_.attention.rounds = terms.leniency.warm_start + terms.rounds_for_lag() + 5000;
    rivals_.refute_beyond(terms.tolerance() + float_allowance);
  }

  void review(const std::vector<Episode>& /*played*/,
              const std::vector<Scenario>& special) override {
    rivals_.attention = {.may_rest = false};
    std::vector<std::size_t> numbers;
    std::vector<Mutant> survivors;
    for (std::size_t mutant = 0; mutant < rivals_.mutants().size(); ++mutant) {
      if (rivals_.is_excluded(mutant)) continue;
      numbers.push_back(mutant);
      survivors.push_back(rivals_.mutants()[mutant]);
    }
    const auto leads = find_leads(survivors, terms_, special);
    for (std::size_t i = 0; i < survivors.size(); ++i) {
      const std::size_t before = quarries_.size();
      for (const TieRule rule : tie_rules) {
        const Lead& lead = leads[i].at(static_cast<std::size_t>(rule));
        if (survivors[i].must_be_excluded || lead.divergence >= negligible_divergence)
          quarries_.push_back({numbers[i], rule, lead});
      }
      if (quarries_.size() == before) rivals_.retire(numbers[i]);
    }
    drop_excluded();
  }

  std::optional<Scenario> next_scenario() override {
    constexpr Count most_climbs = 8;
    if (quarries_.empty() || (is_spent() && !try_once_more())) return {};
    Quarry& quarry = quarries_[turn_++ % quarries_.size()];
    if (rounds_ >= rough_rounds && !quarry.is_sharpened && climbs_ < tries_ * most_climbs)
      sharpen(quarry);
    return quarry.lead.scenario;
  }

  void watch(const Episode& played) override {
    const bool is_close = rounds_ >= rough_rounds && terms_.policy->has_draws();
    rounds_ += std::ssize(played.rounds);
    work_ +=
        std::ssize(played.rounds) * static_cast<Count>(played.setup.actions) * (is_close ? 4 : 1);
    if (rounds_ >= rough_rounds) rivals_.attention.draws = 128;
    drop_excluded();
  }

  [[nodiscard]] MutantTally tally() const override {
    MutantTally tally;
    for (std::size_t mutant = 0; mutant < rivals_.mutants().size(); ++mutant) {
      tally.add(rivals_.mutants()[mutant],
                std::ranges::count(quarries_, mutant, &Quarry::mutant) > 0,
                std::ranges::any_of(
                    tie_rules, [&](TieRule rule) { return rivals_.is_excluded(mutant, rule); }));
    }
    return tally;
  }

 private:
  /// What is still left after so many differs by less than the noise of a rough forecast.
  static constexpr Count rough_rounds = 50'000;

  /// A mutant that is yet to be excluded under one tie rule.
  struct Quarry {
    std::size_t mutant;
    TieRule rule;
    Lead lead;
    bool is_sharpened = false;
  };

  [[nodiscard]] bool is_spent() const {
    constexpr Count most_rounds = 700'000;
    constexpr Count most_work = 12'000'000;
    return rounds_ >= tries_ * most_rounds || work_ >= tries_ * most_work;
  }

  /// Bets can win against whatever strays far enough, so if all that is left does, it gets new
  /// scenarios and as many rounds again.
  bool try_once_more() {
    constexpr Count most_tries = 3;
    const auto is_faint = [](const Quarry& quarry) {
      return quarry.lead.divergence < negligible_divergence;
    };
    if (tries_ == most_tries || std::ranges::any_of(quarries_, is_faint)) return false;
    ++tries_;
    for (Quarry& quarry : quarries_) quarry.is_sharpened = false;
    return true;
  }

  /// The result serves each tie rule under which the mutant strayed alike.
  void sharpen(const Quarry& quarry) {
    const Scenario scenario = sharpened(quarry.lead.scenario, rivals_.mutants()[quarry.mutant],
                                        quarry.rule, terms_, static_cast<std::uint64_t>(climbs_++));
    for (Quarry& other : quarries_) {
      if (other.mutant != quarry.mutant || other.lead.divergence != quarry.lead.divergence)
        continue;
      other.lead.scenario = scenario;
      other.is_sharpened = true;
    }
  }

  void drop_excluded() {
    std::erase_if(quarries_, [this](const Quarry& quarry) {
      return rivals_.is_excluded(quarry.mutant, quarry.rule);
    });
  }

  RivalBets& rivals_;
  const Terms& terms_;
  std::vector<Quarry> quarries_;
  std::size_t turn_ = 0;
  Count tries_ = 1;
  Count climbs_ = 0;
  Count rounds_ = 0;
  /// Rounds times actions, and more for close forecasts.
  Count work_ = 0;
};

}  // namespace

std::unique_ptr<Control> betting_control(BettingJudge& judge, const Terms& terms) {
  return std::make_unique<BettingControl>(judge, terms);
}

}  // namespace banditcheck

#pragma once

#include <banditcheck/checks/formula/residue.hpp>
#include <banditcheck/checks/policies/facts.hpp>
#include <banditcheck/checks/policies/setting.hpp>
#include <banditcheck/checks/simulation/outcome_source.hpp>

#include <limits>

#include <tuple>

namespace banditcheck {

/// The tallies of a simulated run of a policy file. They are kept in machine integers, so that no
/// error builds up, and rounded afresh after each change.
class SimulatedFacts final : public RunFacts {
 public:
  SimulatedFacts(const OutcomeTable& table, Reads reads);
  /// With the window and the regressions that its policy reads.
  SimulatedFacts(const OutcomeTable& table, const Setting& setting);

  /// Draws a round, and records it.
  template <class Source>
  [[gnu::always_inline]] Pull pull(Source& source, Action action) {
    const Pull drawn = pull_from(*table_, source, action);
    record(drawn);
    return drawn;
  }

  [[gnu::always_inline]] void record(const Pull& pull) {
    if (has_noise_) {
      add_to(noise_sums_[pull.outcome], pull.noise, 1);
      record_units(pull.action, pull.outcome, table_->centre_of(pull.outcome) + pull.noise, 1);
    } else {
      record(pull.action, pull.outcome, 1);
    }
    if (has_further_tallies_) [[unlikely]]
      record_further(pull);
  }
  // Where feedback is late, these two stand in for that.
  void note_move(Action action);
  void learn(const Pull& pull);

  // These two are for a table without noise. Being told the outcome's action spares a wait for
  // memory.
  void record(OutcomeId id, Count times) { record((*table_)[id].action, id, times); }
  [[gnu::always_inline]] void record(Action action, OutcomeId id, Count times) {
    record_units(action, id, (*table_)[id].units, times);
  }

  [[nodiscard]] ExactTally exact_action(Action action) const override;
  [[nodiscard]] ExactTally exact_context(Context context) const override;
  [[nodiscard]] bool alike(Action one, Action other) const override {
    const Sums& a = action_sums_[one];
    const Sums& b = action_sums_[other];
    if (a.count != b.count) return false;
    if (a.count > most_counted_) return exact_action(one) == exact_action(other);
    return a.total == b.total && (!has_variances_ || a.squares == b.squares);
  }

  [[nodiscard]] ExactTally exact_recent(Action action) const override {
    return recent_.front().exact_action(action);
  }
  /// Of the outcomes in the window, which the policy must read.
  [[nodiscard]] const SimulatedFacts& in_window() const { return recent_.front(); }
  [[nodiscard]] Count count_of(Action action) const { return action_sums_[action].count; }
  /// The count, the total and the sum of squares, in units. With over 100 units to one they
  /// seldom recur, and the count is the largest there is.
  [[nodiscard]] std::tuple<Count, std::uint64_t, std::uint64_t> short_sums(Action action) const {
    const Sums& sums = action_sums_[action];
    return {has_coarse_units_ ? sums.count : std::numeric_limits<Count>::max(),
            static_cast<std::uint64_t>(sums.total), static_cast<std::uint64_t>(sums.squares)};
  }
  /// Of a total, a mean or a variance.
  [[nodiscard]] Residue residue_of(Input input, Action action, Context context) const;
  /// Whether every reward, and every total of so many, is a double.
  [[nodiscard]] bool has_exact_totals(Count pulls) const;

 private:
  __extension__ using Wide = unsigned __int128;
  __extension__ using SignedWide = __int128;

  /// In the table's units, modulo 2¹²⁸. A total is always right if read with a sign.
  struct Sums {
    Wide total = 0;
    Wide squares = 0;
    Count count = 0;
  };

  template <class Units>
  [[gnu::always_inline]] void record_units(Action action, OutcomeId id, Units units, Count times) {
    seen_[id] += times;
    rounds += times;
    if (!add_and_round(action_sums_[action], units, times, actions[action]))
      actions[action] = RoundedTally::of(exact_action(action), has_variances_);
    if (!has_contexts_) return;
    const Context context = (*table_)[id].context;
    if (!add_and_round(context_sums_[context], units, times, contexts[context]))
      contexts[context] = RoundedTally::of(exact_context(context), has_variances_);
    add_visits(action, context, static_cast<double>(times));
  }

  /// `Units` has 64 bits, with a sign or without.
  template <class Units>
  static void add_to(Sums& sums, Units units, Count times) {
    sums.count += times;
    const Wide gained = static_cast<Wide>(units) * static_cast<std::uint64_t>(times);
    sums.total += gained;
    sums.squares += gained * static_cast<Wide>(units);
  }

  /// Returns what `round` does.
  template <class Units>
  [[gnu::always_inline]] bool add_and_round(Sums& sums, Units units, Count times,
                                            RoundedTally& rounded) const {
    if (sums.count + times > most_narrow_) [[unlikely]] {
      add_to(sums, units, times);
      return round(sums, rounded);
    }
    const std::uint64_t gained =
        static_cast<std::uint64_t>(units) * static_cast<std::uint64_t>(times);
    sums = {static_cast<std::uint64_t>(sums.total) + gained,
            static_cast<std::uint64_t>(sums.squares) + gained * static_cast<std::uint64_t>(units),
            sums.count + times};
    round_as<std::int64_t>(sums, rounded);
    return true;
  }

  /// Returns false, and leaves `rounded` alone, where machine integers cannot give it.
  bool round(const Sums& sums, RoundedTally& rounded) const {
    if (sums.count <= most_counted_) round_as<Wide>(sums, rounded);
    return sums.count <= most_counted_;
  }

  template <class Whole>
  [[gnu::always_inline]] void round_as(const Sums& sums, RoundedTally& rounded) const {
    const auto total = static_cast<Whole>(sums.total);
    rounded.count = static_cast<double>(sums.count);
    rounded.total = in_doubles(total) * unit_;
    if (has_variances_) {
      const double scale = rounded.count * units_per_one_;
      const double spread = in_doubles(
          static_cast<Whole>(sums.squares) * static_cast<Whole>(sums.count) - total * total);
      // A narrow scale is exact, which leaves room for the rounding of an inverse. That need not
      // wait for the reward.
      rounded.variance =
          std::is_same_v<Whole, Wide> ? spread / (scale * scale) : spread * (1 / (scale * scale));
    }
    if (has_means_) rounded.mean = rounded.total / rounded.count;
  }

  static double in_doubles(std::int64_t whole) { return static_cast<double>(whole); }

  static double in_doubles(Wide whole) {
    const auto number = static_cast<SignedWide>(whole);
    const auto narrow = static_cast<std::int64_t>(whole);
    return number == narrow ? static_cast<double>(narrow) : static_cast<double>(number);
  }

  void record_further(const Pull& pull);
  void forget(const Pull& pull);
  static Integer in_full(Wide whole);
  void add_exactly(ExactTally& tally, OutcomeId id) const;

  const OutcomeTable* table_;
  bool has_noise_;
  bool has_coarse_units_;
  bool has_contexts_;
  bool has_variances_;
  bool has_means_;
  bool has_further_tallies_ = false;
  double units_per_one_;
  double unit_;
  /// Up to this count, what `round` computes is exact until it becomes a double.
  Count most_counted_;
  /// And up to this one, 64 bits hold it.
  Count most_narrow_ = 0;
  std::vector<Sums> action_sums_;
  std::vector<Sums> context_sums_;
  std::vector<Count> seen_;
  /// By outcome, if there is noise. Noise is small, so these never wrap around.
  std::vector<Sums> noise_sums_;
  Window<Pull> window_;
  /// Just one if there is a window, and otherwise none.
  std::vector<SimulatedFacts> recent_;
  std::size_t since_refit_ = 0;
};

}  // namespace banditcheck

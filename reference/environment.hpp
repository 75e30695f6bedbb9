#pragma once

#include <banditcheck/reference/rational.hpp>

#include <cstddef>
#include <memory>
#include <optional>
#include <vector>

namespace banditcheck {

using Action = std::size_t;
using Context = std::size_t;
/// One number for each context, or for each action.
using Row = std::vector<Rational>;
/// One row for each action, one column for each context.
using Table = std::vector<Row>;

/// A law on finitely many rewards in [0, 1]. Copies share their atoms, which never change.
class RewardLaw {
 public:
  struct Atom {
    Rational value;
    Rational probability;
    bool operator==(const Atom&) const = default;
  };

  /// Throws `std::invalid_argument` unless the atoms are a law on [0, 1].
  explicit RewardLaw(const std::vector<Atom>& atoms);
  static RewardLaw bernoulli(const Rational& mean);

  /// In rising order of value, each value once, none with probability 0.
  [[nodiscard]] const std::vector<Atom>& atoms() const { return *atoms_; }
  [[nodiscard]] Rational mean() const;
  bool operator==(const RewardLaw& other) const { return atoms() == other.atoms(); }

 private:
  std::shared_ptr<const std::vector<Atom>> atoms_;
};

using RewardTable = std::vector<std::vector<RewardLaw>>;

/// For each action, the joint law of a context and a reward; and the guess of the marginals that
/// a policy is given.
class Environment {
 public:
  /// Throws `std::invalid_argument` unless the tables have one shape and their rows are laws.
  Environment(Table marginals, RewardTable rewards, std::optional<Table> guess = {});

  [[nodiscard]] std::size_t actions() const { return marginals_.size(); }
  [[nodiscard]] std::size_t contexts() const { return marginals_.front().size(); }
  [[nodiscard]] const Table& marginals() const { return marginals_; }
  [[nodiscard]] const RewardTable& rewards() const { return rewards_; }
  [[nodiscard]] const Table& guess() const { return guess_ ? *guess_ : marginals_; }

  /// μ_a.
  [[nodiscard]] const Row& means() const { return means_; }
  /// Δ_a.
  [[nodiscard]] Row gaps() const;
  /// T·max Δ, which no policy's regret exceeds.
  [[nodiscard]] Rational trivial_bound(Count horizon) const;
  /// ε: the largest L1 distance between an action's guess and its marginal.
  [[nodiscard]] Rational guess_error() const;

 private:
  Table marginals_;
  RewardTable rewards_;
  std::optional<Table> guess_;
  Row means_;
};

/// Throws `std::invalid_argument` unless the table is a non-empty rectangle whose rows are laws.
void require_marginals(const Table& table);

/// The largest L1 distance between matching rows.
Rational largest_distance(const Table& first, const Table& second);

}  // namespace banditcheck

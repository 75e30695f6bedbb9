#pragma once

#include <banditcheck/reference/environment.hpp>

#include <optional>

// The named environments; docs/environments.md lists them. Rewards are Bernoulli, and irrational
// parameters are rounded to 18 decimals. Parameters out of range throw `std::invalid_argument`.

namespace banditcheck {

/// The last action is better by 1/5, yet any pooling ranks it worst.
Environment simpson(std::size_t actions, std::size_t contexts);

/// Confounding that hides under HAC-UCB's slack.
Environment masked(std::size_t actions, Count horizon);

enum class Guess : bool { swapped, exact };
/// Benign, with a guess that errs by `epsilon` and swaps the two best actions.
Environment misled(const Rational& epsilon, Guess guess);

/// min(1/4, √(K·L/T)).
Rational hardest_gap(std::size_t actions, Count horizon);
/// The last action is better by `gap` and has its own context. A decoy is better still, but
/// shares its context with all the others.
Environment needle(std::size_t actions, const Rational& gap, std::optional<Action> decoy = {});
/// As `needle`, but every action has its own context.
Environment separate(std::size_t actions, const Rational& gap);

Environment poster_benign(std::size_t actions, Count horizon);
Environment poster_confounded(std::size_t actions);

}  // namespace banditcheck

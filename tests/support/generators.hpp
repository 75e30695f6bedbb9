#pragma once

#include <banditcheck/reference/policy_spec.hpp>

#include <gtest/gtest.h>
#include <rapidcheck.h>
#include <rapidcheck/gtest.h>

#include <ostream>

namespace banditcheck {

// How RapidCheck prints a failing case: as the user would type it.
std::ostream& operator<<(std::ostream& out, const Rational& value);
std::ostream& operator<<(std::ostream& out, const Environment& environment);
std::ostream& operator<<(std::ostream& out, const PolicySpec& policy);

namespace generate {

/// From `least` to `most`, at every test size; shrinks towards `least`.
template <class Whole>
rc::Gen<Whole> between(Whole least, Whole most) {
  return rc::gen::resize(rc::kNominalSize, rc::gen::inRange<Whole>(least, most + 1));
}

struct Shape {
  std::size_t most_actions = 4;
  std::size_t most_contexts = 3;
  bool is_benign = false;
  bool has_exact_guess = false;
};

/// Built from small integers, so ties, zero marginals and K or Z of 1 are all common.
rc::Gen<Environment> environment(Shape shape = {});
/// A policy that is defined on `environment`. Its options make HAC-UCB switch at short horizons.
rc::Gen<PolicySpec> policy_for(const Environment& environment);

}  // namespace generate
}  // namespace banditcheck

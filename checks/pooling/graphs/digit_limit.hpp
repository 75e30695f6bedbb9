#pragma once

#include <banditcheck/checks/formats/environment_file.hpp>

namespace banditcheck {

/// If some number is too long for an environment file, rounds them all, with a note. Rewards must
/// be Bernoulli. Throws `std::invalid_argument` if rounding would change whether it is benign.
void fit_within_digit_limit(LabelledEnvironment& labelled);

}  // namespace banditcheck

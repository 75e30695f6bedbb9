#pragma once

#include <banditcheck/checks/conformance/explain/form.hpp>

namespace banditcheck {

// These take a form with one dial, of a deterministic policy. They keep to the sign that its number
// is written with, and take the values under which every move is legal to form one range. They
// throw `OutOfTime`.

/// The roundest such value.
std::optional<double> fit_number(const Form& form, const Episodes& runs, const Terms& terms);

/// Around the written value, which must fit. Its ends do not, unless they are 0 or infinite.
Interval range_of_number(const Form& form, const Episodes& runs, const Terms& terms);

}  // namespace banditcheck

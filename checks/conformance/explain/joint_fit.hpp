#pragma once

#include <banditcheck/checks/conformance/explain/form.hpp>

namespace banditcheck {

/// Round values of several dials of a deterministic policy, under which every move of the runs is
/// legal. The search begins at `guess`. Throws `OutOfTime`.
std::optional<DialValues> fit_jointly(const Form& form, const DialValues& guess,
                                      const Episodes& runs, const Terms& terms);

}  // namespace banditcheck

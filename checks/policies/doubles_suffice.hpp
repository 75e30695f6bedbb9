#pragma once

#include <banditcheck/checks/policies/setting.hpp>

namespace banditcheck {

/// With a smaller shape, draws of a beta law too often round to 0 or 1, and so tie.
inline constexpr double least_plain_beta_shape = 0.2;

/// True only if a `FloatRun` with `exact_constants` takes the exact side of every decision in every
/// run, and gets every chance nearly right. docs/exactness.md says how nearly.
bool doubles_suffice(const Setting& setting);

/// Each computed constant, as the double nearest to it.
std::vector<Pin> exact_constants(const Setting& setting);

}  // namespace banditcheck

#pragma once

#include <banditcheck/checks/conformance/judgement.hpp>

namespace banditcheck {

/// The first line of `describe`, with its newline.
std::string headline(const Judgement& judgement);

std::string describe(const Judgement& judgement);

}  // namespace banditcheck

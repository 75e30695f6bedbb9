#pragma once

#include <banditcheck/checks/conformance/judgement.hpp>

namespace banditcheck {

std::string describe(const Judgement& judgement);

}  // namespace banditcheck

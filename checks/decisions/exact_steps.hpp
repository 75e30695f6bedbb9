#pragma once

#include <banditcheck/checks/formula/enclosure.hpp>
#include <banditcheck/checks/formula/machine.hpp>

#include <cmath>

namespace banditcheck {

// When every plain program in doubles gets the very same number.

/// Whether it is a multiple of 2⁻³⁰. Doubles add millions of such rewards without rounding.
inline bool is_on_fine_grid(double value) { return std::floor(value * 0x1p30) == value * 0x1p30; }

/// The range of one operation's result. It is a point if the operands are, and nothing is rounded.
/// An operand is cut to where the operation has a value, as careful code does.
Enclosure plain_step(Op op, Enclosure a, Enclosure b, Enclosure c);

/// Whether a product, a quotient or a root of one keeps its value when it is grouped otherwise, as
/// 49*T/K may be into (49/K)*T.
bool survives_regrouping(const Graph& graph, const Machine<double>& values, const Cell& cell);

}  // namespace banditcheck

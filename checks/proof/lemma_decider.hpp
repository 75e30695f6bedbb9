#pragma once

#include <banditcheck/checks/system/deadline.hpp>
#include <banditcheck/checks/verdicts/finding.hpp>

namespace banditcheck {

/// A standalone SMT-LIB script that is `unsat` exactly when the obligation holds.
std::string smtlib_script(const Obligation& obligation);

/// `proved` only if every obligation has satisfiable hypotheses and no counterexample.
Finding decide_lemma(const LemmaTrial& trial, const Deadline& deadline);

}  // namespace banditcheck

#include <banditcheck/checks/proof/solver.hpp>
#include <banditcheck/checks/text/text.hpp>

#ifdef BANDITCHECK_HAS_Z3
#include <z3++.h>
#endif

#include <algorithm>

namespace banditcheck {

#ifdef BANDITCHECK_HAS_Z3

bool has_solver() { return true; }

SolverAnswer solve(const std::string& script, double seconds) {
  if (seconds <= 0) return {};
  z3::context context;
  z3::solver solver(context, "QF_NRA");
  solver.set("timeout", 1 + static_cast<unsigned>(1000 * seconds));
  solver.set("ctrl_c", false);  // Z3 would take the interrupt for itself, and answer `unknown`.
  solver.from_string(script.c_str());
  const z3::check_result result = solver.check();
  if (result == z3::unsat) return {SolverAnswer::Kind::unsatisfiable};
  if (result == z3::unknown) return {};
  const z3::model model = solver.get_model();
  Strings values;
  for (unsigned i = 0; i < model.num_consts(); ++i) {
    const z3::func_decl variable = model.get_const_decl(i);
    const z3::expr value = model.get_const_interp(variable);
    std::string text;
    if (!value.is_numeral(text)) text = value.get_decimal_string(6);
    values.push_back(variable.name().str() + " = " + text);
  }
  std::ranges::sort(values);
  return {SolverAnswer::Kind::satisfiable, join(values, ", ")};
}

#else

bool has_solver() { return false; }

SolverAnswer solve(const std::string& /*script*/, double /*seconds*/) { return {}; }

#endif

}  // namespace banditcheck

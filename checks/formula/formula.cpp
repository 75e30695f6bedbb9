#include <banditcheck/checks/formula/formula.hpp>
#include <banditcheck/checks/text/errors.hpp>
#include <banditcheck/checks/text/text.hpp>

#include <muParser.h>
#include <boost/algorithm/string/replace.hpp>

#include <array>
#include <cmath>

namespace banditcheck {
namespace {

struct Variable {
  const char* name;
  double Sizes::* member;
};

constexpr std::array<Variable, 8> variables{{{"T", &Sizes::T},
                                             {"K", &Sizes::K},
                                             {"Z", &Sizes::Z},
                                             {"L", &Sizes::L},
                                             {"epsilon", &Sizes::epsilon},
                                             {"min_gap", &Sizes::min_gap},
                                             {"max_gap", &Sizes::max_gap},
                                             {"s", &Sizes::s}}};

[[noreturn]] void fail(const std::string& text, std::size_t position, const std::string& cause) {
  refuse("formula {}, position {}: {}", quote(text), std::min(position, text.size()) + 1, cause);
}

/// muParser reads these as an assignment and as a list, which give a value but never the one meant.
void refuse_lookalikes(const std::string& text) {
  int depth = 0;
  for (std::size_t i = 0; i < text.size(); ++i) {
    if (text[i] == '(') ++depth;
    if (text[i] == ')') --depth;
    if (text[i] == ',' && depth == 0) fail(text, i, "a comma outside a function's arguments");
    if (std::string_view("<>!=").find(text[i]) != std::string_view::npos && text[i + 1] == '=') {
      ++i;
    } else if (text[i] == '=') {
      fail(text, i, "write == to compare");
    }
  }
}

std::string cause_of(const mu::ParserError& error) {
  if (error.GetCode() != mu::ecUNASSIGNABLE_TOKEN) {
    return error.GetMsg().substr(
        0, std::min(error.GetMsg().find(" at position"), error.GetMsg().find(" found at")));
  }
  Strings known{"sqrt", "log", "exp", "min", "max", "abs"};
  for (const Variable& variable : variables) known.emplace_back(variable.name);
  const std::string name(trim(error.GetToken()));
  return fmt::format("unknown name {}; {}", quote(name), suggest(name, known));
}

}  // namespace

struct Formula::Parsed {
  std::string text;
  std::array<double, variables.size()> values{};
  mu::Parser parser;
};

Formula::Formula(const std::string& text) : parsed_(std::make_shared<Parsed>()) {
  refuse_lookalikes(text);
  parsed_->text = text;
  mu::Parser& parser = parsed_->parser;
  try {
    for (std::size_t i = 0; i < variables.size(); ++i)
      parser.DefineVar(variables.at(i).name, &parsed_->values.at(i));
    // Its own `log` has had either base, depending on the version.
    parser.DefineFun("log", +[](double x) { return std::log(x); });
    parser.SetExpr(boost::replace_all_copy(text, "**", "^ "));
    parser.Eval();
  } catch (const mu::ParserError& error) {
    fail(text, static_cast<std::size_t>(std::max(0, error.GetPos())), cause_of(error));
  }
}

double Formula::operator()(const Sizes& sizes) const {
  for (std::size_t i = 0; i < variables.size(); ++i)
    parsed_->values.at(i) = sizes.*variables.at(i).member;
  const double value = parsed_->parser.Eval();
  if (!std::isfinite(value)) refuse("formula {} is not a finite number", quote(parsed_->text));
  return value;
}

}  // namespace banditcheck

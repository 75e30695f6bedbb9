#include <banditcheck/checks/pooling/graphs/network.hpp>

#include "support/helpers.hpp"

namespace banditcheck {
namespace {

std::string with_table(const std::string& table) {
  return "network n { property \"a; }\" ; }\n"
         "variable A { type discrete [ 2 ] { very low, >=7.5 }; property url = http://x/y ; }\n"
         "variable Y { type discrete[2]{no yes}; } // comment\r\n"
         "probability ( A ) { /* table 1, 0; */ table 0.3333333, 0.6666666; }\n" +
         table;
}

TEST(Bif, EveryFormOfATableReadsTheSame) {
  const Table expected{{Rational(1, 10), Rational(9, 10)}, {Rational(1, 4), Rational(3, 4)}};
  for (const char* table : {"probability ( Y | A ) { (>=7.5) 0.25, 0.75; (very low) 0.1, 0.9; }",
                            "PROBABILITY ( \"Y\" \"A\" ) { table 0.1 0.25 0.9 0.75 ; }",
                            "probability(Y|A){default .1,.9;(>=7.5)2.5e-1,0.75;}"}) {
    const Network network = parse_bif(with_table(table));
    EXPECT_TRUE(network.model.tables[1] == expected) << table;
    EXPECT_TRUE(network.model.tables[0][0][0] == Rational(1, 3));
  }
}

TEST(Bif, IsRefusedWithTheLineAndTheCause) {
  for (const auto& refusal : std::vector<std::pair<std::string, std::string>>{
           {"", "line 3: Y has no probability table"},
           {"probability ( Y | Y ) { table 1, 1, 0, 0; }", "line 5: a cycle"},
           {"probability ( Y | AA ) { }", "did you mean \"A\""},
           {"probability ( Y | A ) {\n(very lo) 1, 0; }",
            "line 6: A has no state \"very lo\"; did you"},
           {"probability ( Y | A ) {\n(very low) 1, 0; }",
            "line 5: the row (>=7.5) of Y is missing"},
           {"probability ( Y | A ) { (>=7.5) 1, 0;\n(>=7.5) 1, 0; }",
            "line 6: the row (>=7.5) of Y is repeated"},
           {"probability ( Y ) { table 0.5, 0.4; }", "sum to 0.9"},
           {"probability ( Y ) { table 1; }", "expected 2 probabilities"},
           {"probability ( A ) { table 1, 0; }", "second table"},
           {"probability ( Y ) { table 1, 0;", "the file ends"}}) {
    EXPECT_TRUE(refuses([&] { parse_bif(with_table(refusal.first)); }, refusal.second));
  }
}

}  // namespace
}  // namespace banditcheck

#include <banditcheck/checks/text/csv_writer.hpp>
#include <banditcheck/checks/text/json.hpp>
#include <banditcheck/checks/text/numbers.hpp>

#include "support/generators.hpp"
#include "support/helpers.hpp"

namespace banditcheck {
namespace {

using Refusals = std::vector<std::pair<std::string, std::string>>;

TEST(Numbers, MeanWhatIsWritten) {
  EXPECT_EQ(parse_rational("0.1"), Rational(1, 10));
  EXPECT_EQ(parse_rational("010"), 10);
  EXPECT_EQ(parse_rational(" -2.5E-1 "), Rational(-1, 4));
  EXPECT_EQ(parse_rational("2 / 3"), Rational(2, 3));
  EXPECT_EQ(parse_count("1_000_000", 0, 1'000'000), parse_count("1e6", 0, 1'000'000));
  EXPECT_EQ(parse_rational("1e-400"), Rational(1, power(10, 400)));
}

TEST(Numbers, AreRefusedWithTheCause) {
  for (const auto& refusal : Refusals{{"1/0", "divides by zero"},
                                      {"", "not a number"},
                                      {"nan", "not a number"},
                                      {"1e", "not a number"},
                                      {"0x10", "not a number"},
                                      {"1e401", "limit"},
                                      {"1e99999999999999999999", "limit"},
                                      {std::string(10'001, '1'), "limit"}}) {
    EXPECT_TRUE(refuses([&] { parse_rational(refusal.first); }, refusal.second));
  }
  EXPECT_TRUE(refuses([] { parse_count("1.5", 0, 9); }, "whole"));
}

RC_GTEST_PROP(Numbers, ExactTextReadsBack, (int numerator, unsigned char denominator)) {
  const Rational value(numerator, denominator + 1);
  RC_ASSERT(parse_rational(exact_text(value)) == value);
}

RC_GTEST_PROP(EnvironmentFile, ReadsBackWhatWasWritten, ()) {
  const Environment written = *generate::environment();
  const Environment read = parse_environment_file(environment_file_text({written})).environment;
  RC_ASSERT(read.marginals() == written.marginals());
  RC_ASSERT(read.guess() == written.guess());
  RC_ASSERT(static_cast<bool>(read.rewards() == written.rewards()));
}

TEST(EnvironmentFile, RescalesARoundedRowWithANote) {
  const auto read = parse_environment_file(
      "\xEF\xBB\xBF{\"format\": 1.0, \"Marginals\": [[0.3333333, 0.3333333, "
      "0.3333333]],\r\n\"rewards\": [[0, 0, "
      "1]]}");
  EXPECT_EQ(read.environment.means().front(), Rational(1, 3));
  EXPECT_EQ(read.notes.size(), 1U);
}

TEST(EnvironmentFile, IsRefusedWithThePlaceAndTheCause) {
  for (const auto& refusal : Refusals{
           {R"({"marginals": [[0.5, 0.4]], "rewards": [[0, 0]]})", "marginals[0]: the probab"},
           {R"({"marginals": [[1], [1]], "rewards": [[0], [1.5]]})", "rewards[1][0]: \"1.5\""},
           {R"({"marginals": [[1], [1, 0]], "rewards": [[0], [1]]})", "marginals[1]: expected 1"},
           {R"({"marginals": [[1]], "reward": [[0]]})", "did you mean \"rewards\""},
           {R"({"marginals": [[1]]})", "\"rewards\" is missing"},
           {R"({"marginals": [[1]], "marginals": [[1]]})", "twice"},
           {R"({"marginals": [[1], [1]], "rewards": [[0], [0]], "actions": ["a", "a"]})", "twice"},
           {R"({"format": 2, "marginals": [[1]], "rewards": [[0]]})", "format 1"},
           {R"({"marginals": [], "rewards": []})", "at least one"},
           {"{\n\"marginals\": [[1,]]}", "line 2"},
           {std::string("{}\0{}", 5), "UTF-8"},
           {std::string(65, '['), "64"}}) {
    EXPECT_TRUE(refuses([&] { parse_environment_file(refusal.first); }, refusal.second));
  }
}

RC_GTEST_PROP(Names, APolicyReadsBackFromItsName, ()) {
  const PolicySpec policy = *generate::policy_for(*generate::environment());
  RC_ASSERT(parse_policy(name_of(policy)) == policy);
}

TEST(Names, AreRefusedWithTheCause) {
  EXPECT_EQ(parse_policy("UCB:Scale=2, clock=completed, unseen=first"), PolicySpec::ucb1());
  for (const auto& refusal : Refusals{{"hacucb", "did you mean \"hac-ucb\""},
                                      {"c-ucb:unseen=first", "no option"},
                                      {"ucb:scale=-1", "at least 0"},
                                      {"ucb:scale=1,scale=2", "twice"},
                                      {"hac-ucb:explore=0", "above 0"},
                                      {"corral", "randomised"}}) {
    EXPECT_TRUE(refuses([&] { read_policy(refusal.first); }, refusal.second));
  }
  for (const auto& refusal : Refusals{{"needle:decoy=1", "before the last"},
                                      {"poster-benign", "T ≥ 4"},
                                      {"poster-confounded:actions=3", "even"},
                                      {"separate:actions=2001", "4,000,000"},
                                      {"simpson:actions=100001", "100,000"}}) {
    EXPECT_TRUE(refuses([&] { named_environment(refusal.first, 100); }, refusal.second));
  }
}

TEST(Text, StaysTextInASpreadsheetAndAShell) {
  EXPECT_EQ(csv_cell("=1+1"), "'=1+1");
  EXPECT_EQ(csv_cell("a,\"b\""), R"("a,""b""")");
  EXPECT_EQ(shell_command({"a", "it's $HOME", ""}), R"(a 'it'\''s $HOME' '')");
}

TEST(OutputFile, LeavesTheOldFileUntilItIsCommitted) {
  const ScratchFile file("old");
  OutputFile(file.path()).write("abandoned");
  EXPECT_EQ(read_file(file.path()), "old");
  write_file(file.path(), "new");
  EXPECT_EQ(read_file(file.path()), "new");
}

}  // namespace
}  // namespace banditcheck

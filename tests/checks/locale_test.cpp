// A program that links us may have set any locale.

#include <banditcheck/checks/formula/bound.hpp>
#include <banditcheck/checks/text/json.hpp>
#include <clocale>
#include <cstdlib>

#include "support/helpers.hpp"

namespace banditcheck {
namespace {

/// The parameter is the decimal mark, as `localedef` spells it.
class ForeignLocale : public testing::TestWithParam<const char*> {
 protected:
  void SetUp() override {
    std::filesystem::create_directories(folder_);
    write_file(folder_ / "source",
               fmt::format("LC_NUMERIC\ndecimal_point \"<{}>\"\nthousands_sep \".\"\ngrouping 3\n"
                           "END LC_NUMERIC\n",
                           GetParam()));
    // It ends with 1, because the other categories are left out.
    std::ignore = std::system(shell_command({"localedef", "--quiet", "--force", "-f", "UTF-8", "-i",
                                             folder_ / "source", folder_ / "foreign"})
                                  .c_str());
    setenv("LOCPATH", folder_.c_str(), 1);
    ASSERT_NE(std::setlocale(LC_NUMERIC, "foreign"), nullptr) << "this needs the package locales";
    ASSERT_EQ(std::strtod("1.9", nullptr), 1);
  }

  void TearDown() override {
    std::setlocale(LC_NUMERIC, "C");
    unsetenv("LOCPATH");
    std::filesystem::remove_all(folder_);
  }

 private:
  std::filesystem::path folder_ =
      testing::TempDir() + "banditcheck-locale-" + std::to_string(getpid());
};

TEST_P(ForeignLocale, ChangesNoNumberThatIsReadOrWritten) {
  const Environment environment = named_environment("bernoulli:0.25,0.5", 10).environment;
  EXPECT_EQ(Bound("1.9*max_gap")(Sizes({environment, "", 10})), 0.475);
  EXPECT_EQ(parse_json("[1.9, -2.5e-3, 1000]").one_line(), "[1.9, -2.5e-3, 1000]");
  EXPECT_EQ(Json(1234.5).one_line(), "1234.5");
  EXPECT_EQ(readable(Interval{1.23456, 12345.6}), "[1.234, 12,346]");

  const Summary foreign = simulate("epsilon-greedy", "bernoulli:0.25,0.5", 100, 3);
  EXPECT_EQ(std::strtod("1.9", nullptr), 1) << "the caller's locale must be left as it was";
  std::setlocale(LC_NUMERIC, "C");
  EXPECT_EQ(foreign, simulate("epsilon-greedy", "bernoulli:0.25,0.5", 100, 3));
}

// A comma, and the Arabic mark, which takes two bytes.
INSTANTIATE_TEST_SUITE_P(Marks, ForeignLocale, testing::Values("U002C", "U066B"),
                         [](const auto& one) { return std::string(one.param); });

}  // namespace
}  // namespace banditcheck

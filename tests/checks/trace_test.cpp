#include <banditcheck/checks/logs/trace_log.hpp>

#include "support/helpers.hpp"

namespace banditcheck {
namespace {

std::string rounds_in(const std::string& text, const TraceLayout& layout = {.actions = 3}) {
  const ScratchFile file(text);
  Strings rounds;
  TraceLog(file.path(), layout, {}, {}).visit([&](const LoggedRound& round) {
    rounds.push_back(std::to_string(round.action) + ":" + round.reward.to_string());
    return true;
  });
  return join(rounds, " ");
}

TEST(Trace, ReadsTheSameHoweverItWasSaved) {
  for (const char* text :
       {"action,reward\n2,1\n0,0.5\n", "\xEF\xBB\xBFREWARD,Action\r\n1,2\r\n\r\n.5,0",
        ",t,action,reward\n0,1,2.0,True\n1,2,0.0,0.5\n", "action;reward\r2;1\r;\r0;0,5\r",
        "# action reward\n2.000e+00 1.000e+00\n0.000e+00  5.000e-01\n",
        "\"action\" \"reward\"\n\"1\" 2 TRUE\n\"2\" 0 0.5\n", "action\treward\n2\t1\t\n0\t1/2\t\n",
        "Log of action and reward\n\nnote,action,reward\n\"two\nlines\",2,1\n,0,\"0,5\"\n"}) {
    EXPECT_EQ(rounds_in(text), "2:1 0:1/2") << text;
  }
}

TEST(Trace, TakesNamesAndOtherColumns) {
  const TraceLayout layout{
      .actions = 2, .action_labels = {{"=a", "Pill"}}, .options = {{{"action", "arm"}}}};
  EXPECT_EQ(rounds_in("arm,reward\npill,1\n'=a,0\n1,0\n", layout), "1:1 0:0 1:0");
  EXPECT_EQ(rounds_in("action,reward\n1.0,1\n", {.actions = 2, .action_labels = {{"1", "2"}}}),
            "0:1");
}

TEST(Trace, IsRefusedWithTheLineAndTheCause) {
  for (const auto& refusal : std::vector<std::pair<std::string, std::string>>{
           {"action,reward\n0,1\n1,\n", "line 3: reward: the value is missing"},
           {"action,reward\n0,NaN\n", "missing"},
           {"action,reward\n3,1\n", "--first-index"},
           {"action,reward\n0,2\n", "between 0 and 1"},
           {"action,reward\n0,0,5\n", "expected 2 cells"},
           {"action,reward\n0,\"1\n", "never closed"},
           {"t,action,reward\n1,0,1\n3,0,1\n", "from 1 to 3"},
           {"action,reward,action\n0,1,0\n", "twice"},
           {"arm,reward\n0,1\n", "no header"},
           {"action,reward\n", "no round"},
           {"", "empty"},
           {"action,reward\n" + std::string(1'000'001, '0'), "1 MB"}}) {
    EXPECT_TRUE(refuses([&] { rounds_in(refusal.first); }, refusal.second));
  }
}

}  // namespace
}  // namespace banditcheck

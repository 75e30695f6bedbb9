#include <banditcheck/checks/cli/result_files.hpp>
#include <banditcheck/checks/cli/results_answer.hpp>
#include <banditcheck/checks/cli/shared_options.hpp>
#include <banditcheck/checks/experiments/merge.hpp>

namespace banditcheck {

Command merge_command() {
  return {"merge",
          "Combine the outputs of simulate --json --shard I/N",
          "merge shard-0.json shard-1.json",
          {{input_option("shards", "Every shard of one job, in any order",
                         Option::Times::at_least_once)},
           ResultFiles::options()},
          [](const Arguments& arguments) {
            ResultFiles files(arguments);
            const Results results = merge_shards(arguments.all("shards"));
            files.write(results);
            return answer_with(results);
          }};
}

}  // namespace banditcheck

#include <fmt/core.h>
#include <banditcheck/checks/pooling/inspection/bottom_line.hpp>
#include <banditcheck/checks/system/output_file.hpp>
#include <banditcheck/checks/text/text.hpp>

namespace banditcheck {

void open_with(Inspection& found, std::string_view pooling, const std::string& reason) {
  const std::string sentence = pooling == "unknown"
                                   ? "Whether pooling is safe is unknown: " + reason
                                   : fmt::format("Pooling is {}: {}", pooling, reason);
  found.text = sentence + "\n\n" + found.text;
  found.json.insert(found.json.end(), {{"pooling", pooling}, {"bottom_line", sentence}});
}

void close_with_comparison(Inspection& found, const std::string& environment, Count horizon,
                           std::string_view first) {
  const std::string command =
      shell_command({"banditcheck", "simulate", "--policy", "ucb", "--policy", "c-ucb", "--policy",
                     "hac-ucb", "--env", environment, "--horizon", short_count(horizon)});
  found.text += fmt::format("\nTo compare the three policies{}{}:\n  {}\n",
                            first.empty() ? "" : ", ", first, command);
  found.json.push_back({"compare", command});
}

void save_and_close(Inspection& found, const std::string& file,
                    const std::optional<std::string>& path, Count horizon) {
  if (!path) {
    close_with_comparison(found, "environment.json", horizon,
                          "add --out environment.json, and run");
    return;
  }
  write_file(*path, file);
  found.text += fmt::format("\nWrote {}.\n", *path);
  // A bare word could be taken for the name of a built-in environment.
  close_with_comparison(
      found, path->find_first_of("./") == std::string::npos ? "./" + *path : *path, horizon);
}

}  // namespace banditcheck

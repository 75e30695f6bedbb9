#include <fmt/format.h>
#include <banditcheck/checks/cli/log_answers.hpp>
#include <banditcheck/checks/cli/shared_options.hpp>
#include <banditcheck/checks/cli/trace_options.hpp>
#include <banditcheck/checks/pooling/inspection/bottom_line.hpp>
#include <banditcheck/checks/pooling/inspection/log_inspection.hpp>
#include <banditcheck/checks/report/log_figures.hpp>
#include <banditcheck/checks/report/log_page.hpp>
#include <banditcheck/checks/report/page_files.hpp>
#include <banditcheck/checks/system/console.hpp>
#include <banditcheck/checks/system/output_file.hpp>
#include <banditcheck/checks/text/errors.hpp>
#include <filesystem>

namespace banditcheck {

Command import_command();

namespace {

FittedLog read_fitted_log(const Arguments& arguments, const std::string& path) {
  const Effort effort = read_effort(arguments);
  const Count horizon = read_horizon(arguments).value_or(usual_horizon);
  const LogFile file(path, read_log_options(arguments));
  LogStudy study =
      study_log([&file](const auto& visitor) { return file.read(visitor); }, effort.alpha);
  for (const std::string& note : study.notes) tell_user(fmt::format("{}: note: {}", path, note));
  return {std::move(study), horizon, effort};
}

/// Asks `import` about the context that the log has.
std::optional<DiagramAnswer> read_diagram_answer(const Arguments& arguments) {
  if (!arguments.has("--diagram")) {
    arguments.forbid({"--action", "--context", "--reward"}, "goes only with --diagram");
    return {};
  }
  Arguments question{{{"network", arguments.all("--diagram")}}, {}};
  for (const char* role : {"--action", "--context", "--reward"}) {
    if (arguments.has(role)) question.values[role] = arguments.all(role);
  }
  const auto columns = read_log_options(arguments).columns;
  if (!question.has("--context")) {
    if (!columns.contains("context") || columns.at("context").empty())
      refuse("--diagram needs --context: which of its variables the log's context records");
    question.values["--context"] = {columns.at("context")};
  }
  const Json answer = import_command().run(question).json;
  return DiagramAnswer{answer.at("pooling").string(), answer.at("bottom_line").string()};
}

}  // namespace

Answer fit_log(const Arguments& arguments) {
  const FittedLog log = read_fitted_log(arguments, arguments.required("trace"));
  Inspection found = inspect_log(log);
  const auto out = arguments.text("--out");
  if (out) {
    write_file(*out, environment_file_text(log.environment));
    found.text += fmt::format("\nWrote {}.\n", *out);
  }
  found.json.push_back(
      {"compare", comparison_command(as_environment_argument(out.value_or("environment.json")),
                                     log.advice.horizon)});
  return answer_with(std::move(found));
}

Answer report_on_log(const Arguments& arguments) {
  const std::filesystem::path path = arguments.required("--log");
  const std::filesystem::path folder = arguments.required("--out");
  const auto diagram = read_diagram_answer(arguments);
  const FittedLog log = read_fitted_log(arguments, path);
  const std::vector<Figure> figures = log_figures(log.study.counts);
  PageFiles(folder).write(log_page(path.filename(), log, figures, diagram), figures);

  Answer answer = answer_with(inspect_log(log));
  Json from_diagram;
  if (diagram) {
    const std::string sentence(trim(diagram->bottom_line + " " + with_diagram(log, *diagram)));
    answer.text += "\nBy the diagram: " + sentence + "\n";
    from_diagram = Json::Object{{"pooling", diagram->pooling}, {"bottom_line", sentence}};
  }
  const std::string page = folder / "index.html";
  answer.text += fmt::format("\nWrote {}.\n", page);
  answer.json.insert(answer.json.end(), {{"diagram", from_diagram}, {"page", page}});
  return answer;
}

}  // namespace banditcheck

#include <fmt/format.h>
#include <algorithm>
#include <banditcheck/checks/cli/ending.hpp>
#include <banditcheck/checks/policies/catalogue.hpp>
#include <banditcheck/checks/system/console.hpp>
#include <banditcheck/checks/system/file_roles.hpp>
#include <banditcheck/checks/system/output_file.hpp>
#include <filesystem>

namespace banditcheck {
namespace {

bool holds_our_junit_report(const std::string& path) {
  std::error_code absent;
  return std::filesystem::is_regular_file(path, absent) &&
         InputFile(path).read().find("<testsuite name=\"banditcheck") != std::string_view::npos;
}

ExitCode exit_code_of(Standing standing) {
  if (standing == Standing::holds) return ExitCode::holds;
  return standing == Standing::fails ? ExitCode::fails : ExitCode::undecided;
}

std::string document(Json::Object members) {
  members.insert(members.begin(), {"format", 1});
  return Json(std::move(members)).pretty();
}

}  // namespace

Ending::Ending(Strings words) {
  bool is_ours = true;  // The words after -- are the program's.
  for (std::size_t i = 0; i < words.size(); ++i) {
    const std::string& word = words[i];
    const std::string value = word.substr(word.starts_with('-') ? word.find('=') + 1 : 0);
    is_ours = is_ours && word != "--";
    if (is_ours && word == "--junit" && i + 1 < words.size() && !words[i + 1].starts_with("--")) {
      junit_ = words[++i];
    } else if (is_ours && word.starts_with("--junit=")) {
      junit_ = value;
    } else {
      prints_json_ = prints_json_ || (is_ours && word == "--json");
      other_words_.insert(other_words_.end(), {value, policy_path_in(value).value_or(value)});
    }
  }
}

void Ending::prepare(const Arguments& arguments) {
  prints_json_ = arguments.has("--json");
  adds_text_ = arguments.has("--with-text");
  junit_ = arguments.text("--junit").value_or("");
  has_parsed_ = true;
  // Opening a named pipe twice would end its reader early.
  if (!arguments.has("--junit") || std::filesystem::is_fifo(junit_)) return;
  OutputFile file(junit_);
  if (!may_write_junit() || !std::filesystem::is_regular_file(junit_) ||
      junit_.starts_with("/dev/"))
    return;
  file.write(last_words(ExitCode::undecided, "the command did not finish").file_text);
  file.commit();
}

std::string Ending::suite() const {
  return "banditcheck " + (other_words_.empty() ? "" : other_words_.front());
}

bool Ending::may_write_junit() const {
  const auto names_it = [this](const std::string& word) { return is_same_file(junit_, word); };
  if (junit_.empty() || std::ranges::any_of(other_words_, names_it)) return false;
  // In a garbled line, the word after --junit may have been meant as an input.
  return has_parsed_ || !std::filesystem::exists(junit_) || holds_our_junit_report(junit_);
}

ExitCode Ending::with_answer(Answer answer) const {
  if (!junit_.empty()) write_file(junit_, junit_report(suite(), answer.junit));
  const ExitCode code = exit_code_of(answer.standing);
  // An interpreter that ignores SIGCHLD never learns the status itself.
  if (adds_text_) {
    answer.json.insert(answer.json.end(),
                       {{"text", printable(answer.text)}, {"exit_code", static_cast<int>(code)}});
  }
  const bool is_json = prints_json_ || answer.text.empty();
  write_stdout(is_json ? document(std::move(answer.json)) : printable(answer.text));
  return code;
}

LastWords Ending::last_words(ExitCode code, const std::string& message) const {
  const int status = static_cast<int>(code);
  const JunitCase only{suite(), code == ExitCode::fails ? Standing::fails : Standing::undecided,
                       message.substr(0, message.find('\n')), message};
  return {status, printable("banditcheck: " + message + "\n"),
          prints_json_ ? document({{"error", message}, {"exit_code", status}}) : "",
          has_parsed_ && may_write_junit() ? junit_ : "", junit_report(suite(), {only})};
}

ExitCode Ending::with_error(ExitCode code, const std::string& message) const {
  tell_user("banditcheck: " + message);
  const auto attempt = [&](const auto& report) {
    try {
      report();
    } catch (const std::exception& error) {
      if (error.what() != message) tell_user(fmt::format("banditcheck: {}", error.what()));
      code = ExitCode::bad_input;
    }
  };
  attempt([&] {
    if (may_write_junit()) write_file(junit_, last_words(code, message).file_text);
  });
  attempt([&] { write_stdout(last_words(code, message).output_text); });
  return code;
}

}  // namespace banditcheck

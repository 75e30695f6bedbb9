#include <banditcheck/checks/logs/log_file.hpp>

#include <banditcheck/checks/logs/log_reader.hpp>

namespace banditcheck {

LogFile::LogFile(std::string path, LogOptions options)
    : name_(std::move(path)), file_(name_), options_(std::move(options)) {}

LogSummary LogFile::read(const std::function<void(const Observation&)>& visitor) const {
  LogReader reader(name_, file_.path(), options_, {});
  reader.for_each_row([&] {
    visitor({reader.action_number(), reader.context_number(), reader.value(), reader.time()});
    return true;
  });
  LogSummary summary = reader.summary();
  if (!summary.has_contexts) {
    summary.notes.emplace_back(
        "there is no context column, so all rows share one context; see --column");
  }
  return summary;
}

}  // namespace banditcheck

#include <banditcheck/checks/logs/log_file.hpp>

#include <banditcheck/checks/logs/log_reader.hpp>

#include <fmt/format.h>

namespace banditcheck {

LogFile::LogFile(std::string path, LogOptions options)
    : name_(std::move(path)), file_(name_), options_(std::move(options)) {}

LogSummary LogFile::read(const std::function<void(const Observation&)>& visitor) const {
  LogReader reader(name_, file_.path(), options_, {});
  reader.for_each_row([&] {
    const auto time = reader.time();
    visitor({reader.action_number(), reader.context_number(), reader.value(),
             time ? std::optional(time->to_double()) : std::nullopt});
    return true;
  });
  LogSummary summary = reader.summary();
  const ActionOffers& offers = reader.offers();
  const std::size_t offered =
      std::max(offers.most, offers.span_of(summary.actions, reader.first_action()));
  if (offered > summary.actions.names.size()) {
    summary.notes.push_back(
        fmt::format("only {} of the log's {} actions were played; nothing is known of the rest",
                    summary.actions.names.size(), offered));
  }
  if (!summary.has_contexts) {
    summary.notes.emplace_back(
        "there is no context column, so all rows share one context; see --column");
  }
  return summary;
}

}  // namespace banditcheck

#include <banditcheck/checks/logs/log_reader.hpp>

#include <banditcheck/checks/logs/cell_text.hpp>
#include <banditcheck/checks/text/csv_writer.hpp>
#include <banditcheck/checks/text/errors.hpp>
#include <banditcheck/checks/text/limits.hpp>

#include <fmt/format.h>

#include <charconv>

namespace banditcheck {

LogReader::LogReader(std::string name, const std::string& path, const LogOptions& options,
                     const LogNeeds& needs)
    : name_(std::move(name)),
      lines_(at_place(name_, [&] { return LineReader(path); })),
      rows_(at_place(name_, [&] { return open_rows(lines_, options.columns, needs); })),
      roles_(at_place(name_, [&] { return ColumnRoles(*rows_, options, needs); })),
      actions_(*rows_, roles_.all("action"), roles_.bins()),
      contexts_(*rows_, roles_.all("context"), roles_.bins()),
      values_(*rows_, roles_.value()),
      round_(roles_.one("t")),
      propensity_(roles_.one("propensity")),
      learned_(roles_.one("learned")),
      features_(*rows_, roles_.all("features")),
      run_(roles_.all("run")),
      named_(roles_.all("context")) {
  if (const auto action = roles_.one("action")) {
    named_.push_back(*action);
    offers_.are_numbered =
        first_action() > 0 &&
        column_key(action->name) == column_key(rows_->customs().columns.at("action"));
  }
  if (const auto time = roles_.one("time")) times_.emplace(*rows_, *time);
}

bool LogReader::for_each_row(const std::function<bool()>& visitor) {
  return at_place([this] { return fmt::format("{}: line {}", name_, line()); },
                  [&] {
                    while (rows_->next()) {
                      note_row();
                      if (!visitor()) return false;
                    }
                    return true;
                  });
}

LogSummary LogReader::summary() const {
  return at_place(name_, [this] {
    if (row_count_ == 0) refuse("there is no round below the header");
    totals_.require_none(row_count_);
    values_.require_clear_marks();
    if (times_) times_->require_clear_marks();
    Strings notes = rows_->notes();
    for (const Strings& more : {actions_.conclude("action"), contexts_.conclude("context")})
      notes.insert(notes.end(), more.begin(), more.end());
    return LogSummary{.rows = row_count_,
                      .actions = actions_.sorted(),
                      .contexts = contexts_.sorted(),
                      .has_contexts = has_contexts(),
                      .is_cost = roles_.is_cost(),
                      .value_name = values_.column().name,
                      .has_times = times_.has_value(),
                      .times_are_dates = times_ && times_->holds_dates(),
                      .notes = notes};
  });
}

void LogReader::note_row() {
  ++row_count_;
  offers_.add(rows_->offered(), line());
  // Names are watched as they are numbered, since an environment's own may be any word.
  const RowSource::Label label = rows_->label();
  if (std::ranges::count(named_, label.column, &LogColumn::number) == 0)
    totals_.see(label, row_count_, line());
}

Action LogReader::action_number() {
  const std::size_t known = actions_.size();
  const Action action = actions_.number();
  totals_.see({TotalsWatch::action_column, actions_.label_of(action)}, row_count_, line());
  if (action >= known) limits::require_size(actions_.size(), contexts_.size());
  return action;
}

Context LogReader::context_number() {
  const Context context = contexts_.number();
  totals_.see({TotalsWatch::context_column, contexts_.label_of(context)}, row_count_, line());
  if (contexts_.size() > static_cast<std::size_t>(limits::contexts))
    refuse("past the limit of {} contexts; --bin cuts a numeric column into ranges",
           with_commas(limits::contexts));
  limits::require_size(actions_.size(), contexts_.size());
  return context;
}

std::optional<Rational> LogReader::time() {
  return times_ ? std::optional(times_->read()) : std::nullopt;
}

std::optional<Count> LogReader::round() const {
  if (!round_) return {};
  const std::string_view text = rows_->filled_cell(*round_);
  Count plain = 0;
  const auto [end, error] = std::from_chars(text.begin(), text.end(), plain);
  if (error == std::errc() && end == text.end()) return plain;
  const auto whole = whole_number_in(text);
  if (!whole || abs(*whole) > limits::horizon)
    refuse("t: {} is not a round's number; --column t= ignores this column", quote(text));
  return whole->numerator().get_si();
}

std::optional<Count> LogReader::learned() const {
  if (!learned_) return {};
  const std::string& text = rows_->cell(learned_->number);
  if (is_missing_value(text)) return {};
  const auto whole = whole_number_in(text);
  if (!whole || abs(*whole) > limits::horizon)
    refuse("{}: {} is not a round's number; --column learned= ignores this column", learned_->name,
           quote(text));
  return whole->numerator().get_si();
}

bool LogReader::is_missing(const LogColumn& column) const {
  return is_missing_value(rows_->cell(column.number));
}

std::string LogReader::run() const {
  if (run_.size() == 1) return rows_->filled_cell(run_.front());
  Strings parts;
  for (const LogColumn& column : run_) parts.push_back(csv_cell(rows_->filled_cell(column)));
  return join(parts, ",");
}

std::optional<double> LogReader::propensity() const {
  if (!propensity_) return {};
  const std::string& text = rows_->cell(propensity_->number);
  if (is_missing_value(text)) return {};
  return at_place("propensity", [&] { return parse_cell_number(text); }).to_double();
}

}  // namespace banditcheck

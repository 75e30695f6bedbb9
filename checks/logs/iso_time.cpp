#include <banditcheck/checks/logs/iso_time.hpp>

#include <banditcheck/checks/text/numbers.hpp>

#include <chrono>

namespace banditcheck {
namespace {

/// Consumes a date's text from the left. g++ 12 has no `std::chrono::parse`.
class IsoTimeScanner {
 public:
  explicit IsoTimeScanner(std::string_view text) : rest_(text) {}

  std::optional<Rational> seconds() {
    Count total = date();
    if (take("Tt ")) {
      total += time_of_day();
      total -= zone();
    }
    if (!is_sound_ || !rest_.empty()) return {};
    return decimals_.empty() ? Rational(total)
                             : total + parse_rational("0." + std::string(decimals_));
  }

 private:
  bool take(std::string_view any_of) {
    const bool found = !rest_.empty() && any_of.find(rest_.front()) != std::string_view::npos;
    if (found) rest_.remove_prefix(1);
    return found;
  }
  void expect(std::string_view any_of) { is_sound_ = take(any_of) && is_sound_; }
  [[nodiscard]] bool is_at_digit() const {
    return !rest_.empty() && rest_.front() >= '0' && rest_.front() <= '9';
  }
  int digit() {
    const int value = rest_.front() - '0';
    rest_.remove_prefix(1);
    return value;
  }

  int number(int least_digits, int most_digits, int greatest) {
    int value = 0;
    int digits = 0;
    for (; digits < most_digits && is_at_digit(); ++digits) value = 10 * value + digit();
    is_sound_ = is_sound_ && digits >= least_digits && value <= greatest;
    return value;
  }

  Count date() {
    const std::chrono::year year(number(4, 4, 9999));
    expect("-/");
    const int month = number(1, 2, 12);
    const std::chrono::year_month_day day = year / month / (take("-/") ? number(1, 2, 31) : 1);
    is_sound_ = is_sound_ && day.ok();
    if (!is_sound_) return 0;
    return std::chrono::seconds(std::chrono::sys_days(day).time_since_epoch()).count();
  }

  Count time_of_day() {
    int total = 3600 * number(1, 2, 24);
    if (take(":")) total += 60 * number(2, 2, 59);
    if (!take(":")) return total;
    total += number(2, 2, 60);
    if (!take(".,")) return total;
    decimals_ = rest_.substr(0, rest_.find_first_not_of("0123456789"));
    rest_.remove_prefix(decimals_.size());
    return total;
  }

  Count zone() {
    take(" ");
    if (rest_ == "Z" || rest_ == "z" || rest_ == "UTC" || rest_ == "GMT") rest_ = {};
    if (rest_.empty()) return 0;
    const Count sign = rest_.starts_with('-') ? -1 : 1;
    expect("+-");
    const int hours = number(2, 2, 23);
    return sign * (3600 * hours + (take(":") || is_at_digit() ? 60 * number(2, 2, 59) : 0));
  }

  std::string_view rest_;
  /// Of the seconds.
  std::string_view decimals_;
  bool is_sound_ = true;
};

}  // namespace

std::optional<Rational> seconds_of_iso_time(std::string_view text) {
  return IsoTimeScanner(text).seconds();
}

}  // namespace banditcheck

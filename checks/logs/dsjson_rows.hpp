#pragma once

#include <banditcheck/checks/logs/action_places.hpp>
#include <banditcheck/checks/logs/json_rows.hpp>

namespace banditcheck {

bool is_dsjson(const std::vector<Json>& records);

/// Vowpal Wabbit's DSJSON. The path "chosen" leads to the played action's entry in `c._multi`.
class DsJsonRows final : public JsonRows {
 public:
  /// `checks_places` if actions go by their places because the user named no column.
  DsJsonRows(LineReader& lines, std::vector<Json> opening, bool checks_places, bool needs_all)
      : JsonRows(lines, std::move(opening)), checks_places_(checks_places), needs_all_(needs_all) {}

  [[nodiscard]] Customs customs() const override;
  [[nodiscard]] std::size_t offered() const override { return offered_; }
  [[nodiscard]] Strings notes() const override;

 private:
  bool accept(const Json& record) override;
  [[nodiscard]] const Json* look_up(const Json& record, std::string_view path) const override;
  void check_place(const Json& record);

  bool checks_places_;
  bool needs_all_;
  ActionPlaces places_;
  std::size_t offered_ = 0;
  Count skipped_ = 0;
  bool was_thinned_ = false;
};

}  // namespace banditcheck

#pragma once

#include <banditcheck/checks/logs/action_places.hpp>
#include <banditcheck/checks/logs/row_source.hpp>
#include <banditcheck/checks/logs/vw_line.hpp>

namespace banditcheck {

bool is_vw_text(const Strings& opening);

/// Vowpal Wabbit's text for contextual bandits. A round is one line, "ACTION:COST:CHANCE | ...", or
/// a block with a line for each action, of which the played one has the label.
class VwRows final : public RowSource {
 public:
  /// `checks_places` if actions go by their places because the user named no column.
  VwRows(LineReader& lines, bool checks_places);

  [[nodiscard]] Customs customs() const override;
  std::optional<std::size_t> find(const std::string& name) override;
  [[nodiscard]] Strings column_names() const override;
  bool next() override;
  [[nodiscard]] const std::string& cell(std::size_t column) const override {
    return cells_[column];
  }
  [[nodiscard]] Count line() const override { return label_line_.value_or(lines_.number()); }
  [[nodiscard]] std::size_t offered() const override;
  [[nodiscard]] Strings notes() const override { return {}; }

 private:
  /// Returns the line of the label.
  Count read_block(std::string_view first_line);
  void check_features(const std::vector<VwLine>& block);
  void check_tags(const std::vector<VwLine>& block);
  /// Returns whether the line has an observed cost.
  bool take_label(const VwLine& line);
  [[nodiscard]] std::string value_of(const std::string& name) const;

  LineReader& lines_;
  bool checks_places_;
  bool has_blocks_;
  ActionPlaces places_;
  ActionPlaces tags_;
  Strings names_;
  Strings cells_;

  // The round that was last read.
  Strings label_;
  std::optional<Count> label_line_;
  std::vector<VwLine> block_;
  VwLine shared_{""};
  VwLine chosen_{""};
};

}  // namespace banditcheck

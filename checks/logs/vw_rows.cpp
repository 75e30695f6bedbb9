#include <banditcheck/checks/logs/vw_rows.hpp>

#include <banditcheck/checks/logs/cell_text.hpp>
#include <banditcheck/checks/text/errors.hpp>
#include <banditcheck/checks/text/limits.hpp>

#include <algorithm>
#include <charconv>

namespace banditcheck {
namespace {

bool opens_vw_round(const std::string& text) {
  const VwLine line(text);
  const std::string& word = line.labels.empty() ? line.tag : line.labels.front();

  if (word == "shared" || word == "ccb" || word == "slates") return !line.labels.empty();
  return std::ranges::any_of(
      line.labels.empty() ? Strings{word} : line.labels, [](const auto& one) {
        const Strings parts = split(one, ':');
        return parts.size() > 1 && number_in(parts[1]) && number_in(parts.back());
      });
}

bool belongs_to_vw_block(const std::string& text) {
  const VwLine line(text);
  return !trim(text).empty() &&
         (line.is_shared() || (line.labels.empty() && observed_label(line.tag).empty()));
}

}  // namespace

bool is_vw_text(const Strings& opening) {
  const auto lacks_bar = [](const std::string& text) {
    return !trim(text).empty() && text.find('|') == std::string::npos;
  };
  // The first line of a table may be a title with a bar in it.
  if (trim(opening.front()).starts_with('{') || lacks_bar(opening.front()) ||
      2 * std::ranges::count_if(opening, lacks_bar) > std::ssize(opening) - 1)
    return false;
  if (opens_vw_round(opening.front())) return true;
  // A block may open with actions that were not played.
  const auto is_labelled = [](const std::string& text) {
    const VwLine line(text);
    return !line.labels.empty() && !observed_label(line.labels.front()).empty();
  };
  return VwLine(opening.front()).labels.empty() && std::ranges::any_of(opening, is_labelled);
}

VwRows::VwRows(LineReader& lines, bool checks_places)
    : lines_(lines),
      checks_places_(checks_places),
      has_blocks_(std::ranges::any_of(lines.opening(), belongs_to_vw_block)) {}

RowSource::Customs VwRows::customs() const {
  return {.columns = {{"action", "action"}, {"cost", "cost"}, {"propensity", "propensity"}},
          .first_action = 1,
          .chance_rounding = vw_chance_rounding};
}

Strings VwRows::column_names() const {
  return {"action", "cost", "propensity", "tag", "features", "chosen"};
}

std::optional<std::size_t> VwRows::find(const std::string& name) {
  const auto has_it = [&name](const std::string& text) { return !!VwLine(text).value_of(name); };
  if (std::ranges::count(column_names(), name) == 0 &&
      std::ranges::none_of(lines_.opening(), has_it))
    return {};
  if (std::ranges::count(names_, name) == 0) names_.push_back(name);
  cells_.resize(names_.size());
  return std::ranges::find(names_, name) - names_.begin();
}

bool VwRows::next() {
  label_line_.reset();
  auto text = lines_.next();
  while (text && trim(*text).empty()) text = lines_.next();
  if (!text) return false;
  label_.clear();
  if (has_blocks_) {
    label_line_ = read_block(*text);
  } else {
    chosen_ = VwLine(*text);
    take_label(chosen_);
  }
  if (label_.empty()) refuse("the round has no label ACTION:COST:CHANCE, with a space after it");
  for (std::size_t column = 0; column < names_.size(); ++column)
    cells_[column] = value_of(names_[column]);
  return true;
}

std::size_t VwRows::offered() const {
  if (has_blocks_) return block_.size();
  return chosen_.labels.size() > 1 ? chosen_.labels.size() : 0;
}

Count VwRows::read_block(std::string_view first_line) {
  Count label_line = lines_.number();
  shared_ = VwLine("");
  std::vector<VwLine> block;
  for (std::optional text = first_line; text && !trim(*text).empty(); text = lines_.next()) {
    VwLine line(*text);
    if (line.is_shared()) {
      if (!block.empty()) refuse("a blank line must end the round before this shared line");
      shared_ = std::move(line);
      continue;
    }
    if (take_label(line)) {
      // Here Vowpal Wabbit goes by the line's place, whatever number the label has.
      label_.front() = std::to_string(block.size() + 1);
      chosen_ = line;
      label_line = lines_.number();
    }
    block.push_back(std::move(line));
    limits::require_size(block.size(), 1);
  }
  if (checks_places_ && !label_.empty()) {
    check_tags(block);
    check_features(block);
  }
  block_ = std::move(block);
  return label_line;
}

void VwRows::check_features(const std::vector<VwLine>& block) {
  for (std::size_t place = 0; place < block.size(); ++place) {
    if (place < block_.size() && block[place].features == block_[place].features) continue;
    places_.require_same(place, block[place].all_features(),
                         "name the feature that tells actions apart, as in --column "
                         "action=article, or give --column action=action if the place does");
  }
}

/// A tag that all lines share names the round. So may one that stands alone.
void VwRows::check_tags(const std::vector<VwLine>& block) {
  constexpr std::string_view cure =
      "give --column action=tag if tags tell actions apart, or --column action=action if the "
      "place does";
  if (std::ranges::count(block, block.front().tag, &VwLine::tag) == std::ssize(block)) return;
  const bool is_lone = std::ranges::count(block, "", &VwLine::tag) + 1 == std::ssize(block);
  for (std::size_t place = 0; place < block.size(); ++place) {
    if (block[place].tag.empty()) continue;
    if (is_lone) {
      tags_.require_unmoved(place, block[place].tag, cure);
    } else {
      tags_.require_same(place, block[place].tag, cure);
    }
  }
}

bool VwRows::take_label(const VwLine& line) {
  bool is_found = false;
  for (const std::string& word : line.labels) {
    if (word == "ccb" || word == "slates")
      refuse("this example fills several slots, and a round of a log has one action");
    // A bare action is only listed as available.
    if (word.find(':') == std::string::npos) continue;
    if (!label_.empty()) {
      refuse(
          "a second cost in one round. A log has the played action's alone; where a round has a "
          "line for each action, a blank line ends it");
    }
    label_ = observed_label(word);
    if (label_.empty()) refuse("the label {} is not ACTION:COST:CHANCE", quote(word));
    double chance = 0;
    std::from_chars(label_[2].data(), label_[2].data() + label_[2].size(), chance);
    if (!(chance > 0 && chance <= 1))
      refuse("the chance in the label {} is not above 0 and at most 1", quote(word));
    is_found = true;
  }
  return is_found;
}

std::string VwRows::value_of(const std::string& name) const {
  if (name == "action") return label_[0];
  if (name == "cost") return label_[1];
  if (name == "propensity") return label_[2];
  if (name == "tag") return chosen_.tag.empty() ? shared_.tag : chosen_.tag;
  if (name == "chosen") return chosen_.all_features();
  if (name == "features") return (has_blocks_ ? shared_ : chosen_).all_features();
  // To Vowpal Wabbit, a feature that is left out is 0.
  return chosen_.value_of(name).value_or(shared_.value_of(name).value_or("0"));
}

}  // namespace banditcheck

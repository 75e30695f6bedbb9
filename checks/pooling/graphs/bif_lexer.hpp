#pragma once

#include <banditcheck/checks/pooling/graphs/text_cursor.hpp>
#include <banditcheck/checks/text/text.hpp>

namespace banditcheck {

/// Splits BIF text into words and punctuation, skipping comments. Refusals leave `line` at the
/// place.
class BifLexer : public TextCursor {
 public:
  explicit BifLexer(std::string_view text) : TextCursor(text, false) {}

  void expect(char mark);
  /// Consumes the keyword, in any letter case, if it is next.
  bool take_keyword(std::string_view keyword);
  /// A bare or a quoted word.
  std::string word();
  /// The words up to `closer`, which is consumed. Commas between them are optional.
  Strings words_until(char closer);
  /// Likewise for `expected` names, which may hold spaces where commas divide them.
  Strings names_until(char closer, std::size_t expected);
  /// Consumes a `property` statement if one is next. `among_rows`, it must not hold a row, since a
  /// default would take that row's place unseen.
  bool skip_property(bool among_rows = false);
  [[noreturn]] void fail(std::string_view expected);

 private:
  /// A word that may hold brackets, or be an interval such as (2, 3.5].
  std::string state_name();

  [[nodiscard]] std::string_view bare_word() const;
};

}  // namespace banditcheck

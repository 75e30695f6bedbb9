#include <banditcheck/checks/pooling/diagrams/drawn_arrow.hpp>
#include <banditcheck/checks/text/errors.hpp>
#include <banditcheck/checks/text/text.hpp>
#include <set>

namespace banditcheck {
namespace {

/// The sign for one end: `head` for an arrowhead, @ for a circle, or nothing.
std::string end_sign(const Attributes& attributes, const std::string& key, const char* head,
                     bool is_drawn) {
  static const std::set<std::string> arrowheads{
      "",    "normal", "onormal", "lnormal", "rnormal",  "olnormal", "ornormal",
      "vee", "lvee",   "rvee",    "open",    "halfopen", "empty"};
  const std::string shape = value_of(attributes, key);
  if (shape == "none") return "";
  if (arrowheads.contains(shape)) return is_drawn ? head : "";
  // These count even where a missing `dir` hides them, since they were meant to say something.
  if (shape == "odot" || shape == "dot") return "@";
  refuse("{}={} has no agreed causal meaning; write normal for an arrowhead, or none", key,
         quote(shape));
}

std::string direction_of(const std::string& written, const Attributes& attributes) {
  static const Attributes usual{{"->", "forward"}, {"<-", "back"}, {"<->", "both"}, {"--", "none"}};
  std::string given = value_of(attributes, "dir");
  if (given.empty()) return value_of(usual, written);
  if (given != "forward" && given != "back" && given != "both" && given != "none")
    refuse("expected forward, back, both or none for dir, found {}", quote(given));
  return given;
}

}  // namespace

std::string drawn_arrow(const std::string& written, const Attributes& own,
                        const Attributes& defaults) {
  if (written.find('@') != std::string::npos) return written;
  const Attributes all = with_defaults(own, defaults);
  const std::string direction = direction_of(written, all);
  const std::string tail =
      end_sign(all, "arrowtail", "<", direction == "both" || direction == "back");
  const std::string head =
      end_sign(all, "arrowhead", ">", direction == "both" || direction == "forward");
  std::string drawn = tail + "-" + head;
  if (drawn.find('@') != std::string::npos) return drawn;

  const std::string own_tail = value_of(own, "arrowtail");
  if (tail.empty() && value_of(all, "dir").empty() && !own_tail.empty() && own_tail != "none")
    refuse(
        "Graphviz draws no arrowtail without a dir; add dir=both for a hidden common cause, or "
        "remove it");
  if (drawn != "<->" && all.contains("kind"))
    refuse(
        "the edge is called {}, but is not drawn so; write dir=both for a hidden common cause, "
        "or remove that word",
        quote(all.at("kind")));
  return drawn == "-" ? "--" : drawn;
}

}  // namespace banditcheck

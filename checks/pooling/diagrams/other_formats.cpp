#include <algorithm>
#include <banditcheck/checks/pooling/diagrams/other_formats.hpp>
#include <banditcheck/checks/text/errors.hpp>
#include <banditcheck/checks/text/text.hpp>

namespace banditcheck {
namespace {

struct OtherFormat {
  std::string name;
  /// Such a file has all of these, in lower case. A newline stands for the start of a line.
  Strings signs;
  std::string cure;
};

std::string by_pgmpy(std::string_view format) {
  return fmt::format(R"(Convert {0} with pgmpy: {0}Reader("FILE").get_model().save("n.bif"))",
                     format);
}

std::string by_networkx(std::string_view graph) {
  return fmt::format(R"(Convert it with networkx: write_gml({}, "g.gml"))", graph);
}

std::string by_bnlearn(std::string_view reader) {
  return fmt::format(R"(Convert it with bnlearn: write.bif("n.bif", {}("FILE")))", reader);
}

std::vector<OtherFormat> other_formats() {
  const std::string by_hand = "Write each arrow on a line of its own, as A -> B";
  const std::string from_tetrad = "In Tetrad, save the graph as text";
  return {
      {"XML", {"<bif"}, by_pgmpy("XMLBIF")},
      {"XML", {"<smile"}, by_pgmpy("XDSL")},
      {"GraphML", {"<graphml"}, by_networkx(R"(read_graphml("FILE"))")},
      {"GEXF", {"<gexf"}, by_networkx(R"(read_gexf("FILE"))")},
      {"Tetrad's XML", {"<variables>", "<edges>"}, from_tetrad},
      {"a picture from draw.io", {"<mxfile"}, by_hand},
      {"a picture in SVG", {"<svg"}, "Give the text that it was drawn from"},
      {"Tetrad's JSON", {"\"edgesset\""}, from_tetrad},
      {"networkx's JSON", {"\"directed\"", "\"nodes\""}, by_networkx("node_link_graph(data)")},
      {"ggdag's formulas",
       {"dagify("},
       R"(In R, save what dagify returns: cat(dag, file = "g.txt"))"},
      {"a network in Hugin's NET format", {"\npotential", "node "}, by_bnlearn("read.net")},
      {"a network in Microsoft's DSC format", {"\nbelief network"}, by_bnlearn("read.dsc")},
      {"a network in Netica's DNE format",
       {"\nbnet "},
       "Save it as NET from GeNIe, and convert that with bnlearn's read.net and write.bif"},
      {"a network in the UAI format", {"\nbayes\n"}, by_pgmpy("UAI")},
      {"Pajek", {"\n*vertices"}, by_networkx(R"(read_pajek("FILE"))")},
      {"Mermaid", {"\nflowchart "}, by_hand},
      {"Mermaid", {"\ngraph ", "-->"}, by_hand},
      {"TikZ", {"\\begin{tikzpicture}"}, by_hand},
      {"Python code that builds a graph", {"digraph("}, by_networkx("graph")},
      {"Python code that builds a network",
       {"bayesiannetwork("},
       R"(Save it: model.save("n.bif"))"},
      {"formulas, as lavaan has them",
       {" ~ "},
       R"(Convert them with dagitty: cat(lavaanToGraph(lavaan::lavaanify(model)), file = "g.txt"))"},
      {"a table of edges", {"\nfrom,to"}, by_hand},
      {"a table of edges", {"\n\"from\",\"to\""}, by_hand},
      {"a table of edges", {"\nsource,target"}, by_hand}};
}

}  // namespace

void refuse_other_format(std::string_view text) {
  constexpr std::size_t enough = 1 << 16;
  if (text.starts_with("\xEF\xBB\xBF")) text.remove_prefix(3);
  const std::string start = "\n" + join(split(lower_case(text.substr(0, enough)), '\n'), "\n");
  const auto has = [&start](const std::string& sign) {
    return start.find(sign) != std::string::npos;
  };
  for (const OtherFormat& format : other_formats()) {
    if (std::ranges::all_of(format.signs, has))
      refuse("this looks like {}. Expected a Bayesian network in BIF, or a diagram. {}",
             format.name, format.cure);
  }
}

}  // namespace banditcheck

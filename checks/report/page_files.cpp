#include <banditcheck/checks/report/page_files.hpp>
#include <list>

namespace banditcheck {

PageFiles::PageFiles(std::filesystem::path folder)
    : folder_(std::move(folder)), page_(created(folder_) / "index.html", "report") {}

void PageFiles::write(const std::string& html, const std::vector<Figure>& figures) {
  std::list<OutputFile> files;
  for (const Figure& figure : figures) {
    files.emplace_back(folder_ / (figure.name + ".svg"), "report").write(to_svg(figure));
    files.emplace_back(folder_ / (figure.name + ".csv"), "report").write(to_csv(figure));
  }
  page_.write(html);
  for (OutputFile& file : files) file.commit();
  page_.commit();
}

std::filesystem::path created(const std::filesystem::path& folder) {
  std::filesystem::create_directories(folder);
  return folder;
}

}  // namespace banditcheck

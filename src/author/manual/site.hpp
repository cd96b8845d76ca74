#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "help/encyclopedia.hpp"

namespace civrules::author {

/// A page that every other links to.
struct ManualChapter {
  std::string title;
  std::string path;
  /// Whether it is in the bar at the top, and not only on the first page.
  bool is_main = false;
};

/// Where the manual's pages are, and what they have in common. The functions that give HTML escape
/// all text from the rules.
class ManualSite {
 public:
  explicit ManualSite(const help::Encyclopedia& encyclopedia);

  const help::Encyclopedia& encyclopedia() const { return encyclopedia_; }
  const Ruleset& rules() const { return encyclopedia_.rules(); }
  /// The things that have a page, each with its path from the top of the manual.
  const std::map<DefinitionRef, std::string>& pages() const { return pages_; }

  /// `root` leads from the page that holds the text to the top of the manual.
  std::string html_of(const LinkedText& text, std::string_view root = {}) const;
  std::string html_of(const help::Article& article, std::string_view root = {}) const;
  /// A whole page. `body` is HTML.
  std::string page(std::string_view title, std::string_view body, std::string_view root = {}) const;

  std::vector<ManualChapter> chapters;

 private:
  std::string lines_html(const std::vector<help::ArticleLine>& lines, std::string_view root) const;

  const help::Encyclopedia& encyclopedia_;
  std::map<DefinitionRef, std::string> pages_;
};

}  // namespace civrules::author

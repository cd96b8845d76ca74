#include "author/manual/manual.hpp"

#include <algorithm>
#include <set>

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "author/manual/combat_table.hpp"
#include "author/manual/tech_tree.hpp"
#include "base/text.hpp"
#include "load/files/file_system.hpp"

namespace civrules::author {
namespace {

constexpr std::string_view from_subfolder = "../";

/// The facts that the list of a kind shows beside each name.
std::vector<std::string_view> columns_of(DefinitionKind kind) {
  switch (kind) {
    case DefinitionKind::tech: return {"Needs", "Allows"};
    case DefinitionKind::unit_type: return {"Strength", "Cost", "Needs"};
    case DefinitionKind::building: return {"Cost", "Needs"};
    case DefinitionKind::government:
    case DefinitionKind::discovery: return {"Needs"};
    case DefinitionKind::terrain: return {"Yields", "Costs", "Defence"};
    default: return {};
  }
}

std::set<DefinitionRef> links_in(const help::Article& article) {
  std::set<DefinitionRef> links;
  for (const help::ArticleFact& fact : article.facts) {
    for (const help::ArticleLine& line : fact.lines) {
      for (const LinkedText::Run& run : line.text.runs()) {
        links.insert(run.link);
      }
    }
  }
  return links;
}

class ManualWriter {
 public:
  explicit ManualWriter(const std::shared_ptr<const Ruleset>& rules)
      : rules_(*rules), encyclopedia_(*rules), site_(encyclopedia_) {
    for (const auto& [thing, path] : site_.pages()) {
      articles_.emplace(thing, encyclopedia_.article_on(thing));
      by_kind_[thing.kind].push_back(thing);
    }
    add_links_back();
    combat_ = combat_table(site_, rules);
    list_chapters();
  }

  Result<FolderFiles, Failure> write() const {
    FolderFiles files{{"index.html", first_page()}, {"search-index.js", search_index()}};
    for (const auto& [kind, things] : by_kind_) {
      files[fmt::format("{}.html", info_of(kind).plural)] = list_page(kind, things);
    }
    for (const auto& [thing, article] : articles_) {
      files[site_.pages().at(thing)] = site_.page(
          article.title, site_.html_of(article, from_subfolder) + tree_link(thing), from_subfolder);
    }
    if (!combat_.empty()) {
      files["combat.html"] = site_.page("Combat odds", "<h1>Combat odds</h1>\n" + combat_);
    }
    if (by_kind_.contains(DefinitionKind::tech)) {
      const auto picture = tech_tree_picture(site_);
      if (!picture) {
        return picture.error();
      }
      files["tech-tree.svg"] = *picture;
      files["tech-tree.html"] = site_.page(
          "Tech tree",
          "<h1>Tech tree</h1>\n<p>Each tech needs those that lead to it from the left. It is also "
          "<a href=\"tech-tree.svg\">one picture</a>.</p>\n<div class=\"scrolls\" tabindex=\"0\">" +
              *picture + "</div>\n");
    }
    return files;
  }

 private:
  /// Wherever one article links to another, that one links back.
  void add_links_back() {
    std::map<DefinitionRef, std::set<DefinitionRef>> links;
    for (const auto& [thing, article] : articles_) {
      links[thing] = links_in(article);
    }
    std::map<DefinitionRef, std::vector<DefinitionRef>> missing;
    for (const auto& [thing, targets] : links) {
      for (const DefinitionRef target : targets) {
        if (links.contains(target) && !links.at(target).contains(thing)) {
          missing[target].push_back(thing);
        }
      }
    }
    for (const auto& [thing, others] : missing) {
      articles_.at(thing).add_names("See also", links_to(rules_, others));
    }
  }

  void list_chapters() {
    using enum DefinitionKind;
    constexpr BitSet<DefinitionKind> main{tech,    unit_type, building, government,
                                          terrain, event,     discovery};
    if (by_kind_.contains(tech)) {
      site_.chapters.push_back({"Tech tree", "tech-tree.html", true});
    }
    for (const auto& [kind, things] : by_kind_) {
      site_.chapters.push_back({capitalised(info_of(kind).plural),
                                fmt::format("{}.html", info_of(kind).plural), main.contains(kind)});
    }
    if (!combat_.empty()) {
      site_.chapters.push_back({"Combat odds", "combat.html", true});
    }
  }

  std::string tree_link(DefinitionRef thing) const {
    return thing.kind != DefinitionKind::tech || rules_.techs[TechId(thing.id)].disabled
               ? ""
               : fmt::format("<p><a href=\"{}tech-tree.html#tech-{}\">In the tech tree</a></p>\n",
                             from_subfolder, thing.id);
  }

  std::string first_page() const {
    help::Article overview = encyclopedia_.overview();
    std::vector<help::ArticleLine> plugins;
    for (const Plugin& plugin : rules_.plugins) {
      if (!plugin.automatic) {
        plugins.push_back({plugin.name + (plugin.help.empty() ? "" : ": " + plugin.help)});
      }
    }
    if (!plugins.empty()) {
      overview.facts.insert(overview.facts.begin(), {"Plugins", std::move(plugins)});
    }
    if (std::ranges::count(rules_.scripts.files, ScriptRole::defaults, &ScriptFile::role) <
        std::ssize(rules_.scripts.files)) {
      overview.add("Scripts", "These pages do not show what the ruleset's Lua scripts do.");
    }
    std::string html = site_.html_of(overview);
    std::string contents = "<ul class=\"contents\">\n";
    for (const ManualChapter& chapter : site_.chapters) {
      contents += fmt::format("<li><a href=\"{}\">{}</a></li>\n", chapter.path, chapter.title);
    }
    return site_.page(title_of(rules_), html.insert(html.find("<dl>"), contents + "</ul>\n"));
  }

  std::string list_page(DefinitionKind kind, const std::vector<DefinitionRef>& things) const {
    const std::vector<std::string_view> columns = columns_of(kind);
    std::string head;
    for (const std::string_view label : columns) {
      head += fmt::format("<th>{}</th>", label);
    }
    std::string rows;
    for (const DefinitionRef thing : things) {
      const std::string link = site_.html_of(link_to(rules_, thing));
      rows += columns.empty() ? fmt::format("<li>{}</li>\n", link)
                              : fmt::format("<tr><th scope=\"row\">{}</th>{}</tr>\n", link,
                                            cells(articles_.at(thing), columns));
    }
    const std::string title = capitalised(info_of(kind).plural);
    return site_.page(
        title,
        columns.empty()
            ? fmt::format("<h1>{}</h1>\n<ul class=\"names\">\n{}</ul>\n", title, rows)
            : fmt::format("<h1>{}</h1>\n<table class=\"list\">\n<thead><tr><th>Name</th>{}</tr>"
                          "</thead>\n<tbody>\n{}</tbody></table>\n",
                          title, head, rows));
  }

  std::string cells(const help::Article& article, std::span<const std::string_view> labels) const {
    std::string html;
    for (const std::string_view label : labels) {
      const auto fact = std::ranges::find(article.facts, label, &help::ArticleFact::label);
      html +=
          fmt::format("<td data-label=\"{}\">{}</td>", label,
                      fact == article.facts.end() ? "" : site_.html_of(fact->lines.front().text));
    }
    return html;
  }

  /// A script and not JSON, since a page that is opened from a folder may not fetch files.
  std::string search_index() const {
    nlohmann::json entries = nlohmann::json::array();
    for (const auto& [thing, article] : articles_) {
      std::string words = article.text;
      for (const help::ArticleFact& fact : article.facts) {
        for (const help::ArticleLine& line : fact.lines) {
          words += fact.label == "See also" ? "" : " " + line.text.plain();
        }
      }
      entries.push_back({article.title, article.noun, site_.pages().at(thing), words});
    }
    return fmt::format("window.manualIndex = {};\n",
                       entries.dump(-1, ' ', true, nlohmann::json::error_handler_t::replace));
  }

  const Ruleset& rules_;
  help::Encyclopedia encyclopedia_;
  ManualSite site_;
  std::map<DefinitionRef, help::Article> articles_;
  std::map<DefinitionKind, std::vector<DefinitionRef>> by_kind_;
  std::string combat_;
};

}  // namespace

Result<FolderFiles, Failure> write_manual(const std::shared_ptr<const Ruleset>& rules,
                                          const std::string& assets) {
  auto files = ManualWriter(rules).write();
  if (!files) {
    return files;
  }
  load::FileSystem disk;
  disk.allow(assets);
  for (const std::string name : {"manual.css", "search.js"}) {
    const auto text = disk.read(load::join_path(assets, name));
    if (!text) {
      return Failure("cannot read {}", load::join_path(assets, name));
    }
    (*files)[name] = *text;
  }
  const std::string note =
      "Written by \"civrules manual\". Open index.html to read it.\n\n"
      "Another manual replaces this note, and these files while they are unchanged:\n" +
      checksum_lines(*files);
  files->emplace(manual_note, note);
  return files;
}

}  // namespace civrules::author

#include "author/manual/tech_tree.hpp"

#include <algorithm>
#include <set>

#include <fmt/core.h>

#include "author/manual/graph_layout.hpp"
#include "author/markup.hpp"
#include "base/text_width.hpp"

namespace civrules::author {
namespace {

// In pixels. A letter's width is a generous guess, since the reader's font is not known.
constexpr double title_height = 26;
constexpr double item_height = 15;
constexpr double title_letter_width = 9.2;
constexpr double item_letter_width = 6.4;
constexpr double box_padding = 9;
constexpr double picture_margin = 12;

constexpr std::string_view picture_style =
    "svg.tree{font-family:system-ui,sans-serif}"
    ".tree .paper{fill:#f8f6f1}"
    ".tree path{fill:none;stroke:#8b94a1;stroke-width:1.3}"
    ".tree .box{fill:#fff;stroke:#566170}"
    ".tree a:hover .box,.tree a:focus .box,.tree :target .box{fill:#fff3c4;stroke-width:2}"
    ".tree .title{font-size:13px;font-weight:600;fill:#1d2127}"
    ".tree .item{font-size:11px;fill:#4d5763}"
    ".tree .unit_type{fill:#a04a00}.tree .building{fill:#17599c}";

struct TechBox {
  TechId tech;
  /// What it allows. A null link stands for the rest of a long list.
  std::vector<LinkedText::Run> items;
  LayoutPoint size;
};

TechBox box_of(const ManualSite& site, TechId tech) {
  constexpr std::size_t most_items = 5;
  TechBox box{tech};
  for (const DefinitionRef allowed : site.encyclopedia().allowed_by(tech)) {
    box.items.push_back({title_of(definition_of(site.rules(), allowed)), allowed});
  }
  if (const std::size_t count = box.items.size(); count > most_items) {
    box.items.resize(most_items);
    box.items.back() = {fmt::format("and {} more", count - most_items + 1)};
  }
  double width = title_letter_width * width_of(title_of(site.rules().techs[tech]));
  for (const LinkedText::Run& item : box.items) {
    width = std::max(width, item_letter_width * width_of(item.text));
  }
  constexpr double widest = 480;
  const double list_height = item_height * static_cast<double>(box.items.size());
  box.size = {std::min(width, widest) + 2 * box_padding,
              title_height + list_height + (box.items.empty() ? 0 : 2)};
  return box;
}

std::string box_markup(const ManualSite& site, const TechBox& box, LayoutPoint centre) {
  const double left = centre.x - box.size.x / 2;
  const double top = centre.y - box.size.y / 2;
  double baseline = top + title_height - 8.5;
  std::string markup = fmt::format(
      R"(<a id="tech-{}" href="{}"><rect class="box" x="{:.1f}" y="{:.1f}" width="{:.1f}" )"
      R"(height="{:.1f}" rx="5"/><text class="title" x="{:.1f}" y="{:.1f}">{}</text>)",
      box.tech.value(), site.pages().at(box.tech), left, top, box.size.x, box.size.y,
      left + box_padding, baseline, markup_escaped(title_of(site.rules().techs[box.tech])));
  for (const LinkedText::Run& item : box.items) {
    baseline += item_height;
    markup += fmt::format(R"(<text class="item {}" x="{:.1f}" y="{:.1f}">{}</text>)",
                          item.link ? name_of(item.link.kind) : "", left + box_padding, baseline,
                          markup_escaped(item.text));
  }
  return markup + "</a>\n";
}

std::string curve_markup(std::span<const LayoutPoint> points) {
  std::string path;
  for (std::size_t i = 0; i < points.size(); ++i) {
    path += fmt::format("{}{:.1f} {:.1f}",
                        i == 0   ? "M"
                        : i == 1 ? "C"
                                 : " ",
                        points[i].x, points[i].y);
  }
  return fmt::format("<path d=\"{}\"/>\n", path);
}

}  // namespace

Result<std::string, Failure> tech_tree_picture(const ManualSite& site) {
  const Ruleset& rules = site.rules();
  std::vector<TechBox> boxes;
  std::vector<LayoutPoint> sizes;
  std::map<TechId, std::size_t> positions;
  for (const TechId id : rules.techs.ids()) {
    if (rules.is_in_tech_tree(id)) {
      positions[id] = boxes.size();
      sizes.push_back(boxes.emplace_back(box_of(site, id)).size);
    }
  }
  std::vector<std::pair<std::size_t, std::size_t>> edges;
  for (const auto& [id, position] : positions) {
    for (const TechId needed : std::set{rules.techs[id].req1, rules.techs[id].req2}) {
      if (const auto found = positions.find(needed); found != positions.end()) {
        edges.emplace_back(found->second, position);
      }
    }
  }
  const auto layout = lay_out(sizes, edges);
  if (!layout) {
    return layout.error();
  }
  std::string body;
  for (const std::vector<LayoutPoint>& edge : layout->edges) {
    body += curve_markup(edge);
  }
  for (std::size_t i = 0; i < boxes.size(); ++i) {
    body += box_markup(site, boxes[i], layout->boxes[i]);
  }
  return fmt::format(
      R"(<svg xmlns="http://www.w3.org/2000/svg" class="tree" width="{1:.0f}" height="{2:.0f}" )"
      R"(viewBox="{0} {0} {1:.0f} {2:.0f}" aria-label="Tech tree"><style>{3}</style>)"
      R"(<rect class="paper" x="{0}" y="{0}" width="100%" height="100%"/>{4}</svg>)"
      "\n",
      -picture_margin, layout->size.x + 2 * picture_margin, layout->size.y + 2 * picture_margin,
      picture_style, body);
}

}  // namespace civrules::author

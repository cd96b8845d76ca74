#include "author/manual/graph_layout.hpp"

#include <memory>
#include <string>

#include <graphviz/gvc.h>

namespace civrules::author {
namespace {

constexpr double points_per_inch = 72;

/// Graphviz 2.42 takes its strings as not const.
void set_attribute(void* object, std::string name, std::string value) {
  std::string none;
  agsafeset(object, name.data(), value.data(), none.data());
}

void set_graph_attributes(Agraph_t* graph, std::size_t boxes) {
  constexpr std::size_t many_boxes = 150;
  set_attribute(graph, "rankdir", "LR");
  set_attribute(graph, "nodesep", "0.16");
  set_attribute(graph, "ranksep", "0.6");
  if (boxes <= many_boxes) {
    set_attribute(graph, "mclimit", "4");
    return;
  }
  // The best layout of a large tree can take minutes.
  set_attribute(graph, "mclimit", "0.05");
  set_attribute(graph, "nslimit", "0.5");
}

}  // namespace

Result<GraphLayout, Failure> lay_out(std::span<const LayoutPoint> sizes,
                                     std::span<const std::pair<std::size_t, std::size_t>> edges) {
  const std::unique_ptr<GVC_t, decltype(&gvFreeContext)> context(gvContext(), gvFreeContext);
  const std::unique_ptr<Agraph_t, decltype(&agclose)> graph(agopen(nullptr, Agdirected, nullptr),
                                                            agclose);
  set_graph_attributes(graph.get(), sizes.size());
  std::vector<Agnode_t*> nodes;
  for (const LayoutPoint size : sizes) {
    std::string name = std::to_string(nodes.size());
    Agnode_t* node = nodes.emplace_back(agnode(graph.get(), name.data(), 1));
    // With no text to measure, the layout needs no fonts, and is the same on every machine.
    set_attribute(node, "label", "");
    set_attribute(node, "shape", "box");
    set_attribute(node, "fixedsize", "true");
    set_attribute(node, "width", std::to_string(size.x / points_per_inch));
    set_attribute(node, "height", std::to_string(size.y / points_per_inch));
  }
  std::vector<Agedge_t*> links;
  for (const auto& [from, to] : edges) {
    Agedge_t* link = links.emplace_back(agedge(graph.get(), nodes[from], nodes[to], nullptr, 1));
    set_attribute(link, "dir", "none");
    set_attribute(link, "tailport", "e");
    set_attribute(link, "headport", "w");
  }
  if (gvLayout(context.get(), graph.get(), "dot") != 0) {
    return Failure("Graphviz could not lay out the tech tree");
  }

  const boxf bounds = GD_bb(graph.get());
  const auto from_top_left = [&](pointf point) {
    return LayoutPoint{point.x - bounds.LL.x, bounds.UR.y - point.y};
  };
  GraphLayout layout{from_top_left({bounds.UR.x, bounds.LL.y})};
  for (Agnode_t* node : nodes) {
    layout.boxes.push_back(from_top_left(ND_coord(node)));
  }
  for (std::size_t i = 0; i < links.size(); ++i) {
    std::vector<LayoutPoint>& curve = layout.edges.emplace_back();
    if (const splines* route = ED_spl(links[i])) {
      for (const pointf point :
           std::span(route->list->list, static_cast<std::size_t>(route->list->size))) {
        curve.push_back(from_top_left(point));
      }
    } else {
      const auto [from, to] =
          std::pair(layout.boxes[edges[i].first], layout.boxes[edges[i].second]);
      curve = {from, from, to, to};
    }
  }
  gvFreeLayout(context.get(), graph.get());
  return layout;
}

}  // namespace civrules::author

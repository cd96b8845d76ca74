#pragma once

#include <cstddef>
#include <span>
#include <utility>
#include <vector>

#include "base/failure.hpp"
#include "base/result.hpp"

namespace civrules::author {

/// In pixels. A position counts from the top left.
struct LayoutPoint {
  double x = 0;
  double y = 0;
};

struct GraphLayout {
  LayoutPoint size;
  /// The centre of each box.
  std::vector<LayoutPoint> boxes;
  /// For each edge, where it starts and then three points for each cubic Bézier curve.
  std::vector<std::vector<LayoutPoint>> edges;
};

/// Has Graphviz lay out boxes of these sizes in columns, with each edge running from its first box
/// on the left to its second. Only one thread may call it.
Result<GraphLayout, Failure> lay_out(std::span<const LayoutPoint> sizes,
                                     std::span<const std::pair<std::size_t, std::size_t>> edges);

}  // namespace civrules::author

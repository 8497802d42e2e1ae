// The fake driver's graphs.
#pragma once

#include "tests/cuda/fake/Device.h"

#include <set>

namespace lowtune::fake {

/// As CUgraphNodeType numbers them.
enum class NodeType : std::uint8_t { Kernel, Copy, Fill, Host, WaitForEvent = 6, RecordEvent };

struct Node;
using Nodes = std::set<const Node *>;

struct Node {
  NodeType type = NodeType::Kernel;
  Work work;
  Nodes dependencies = {};
};

struct Graph {
  std::vector<std::shared_ptr<Node>> nodes; ///< Each after its dependencies.

  const Node *add(Node node);
};

} // namespace lowtune::fake

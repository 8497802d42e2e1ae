#include "tests/cuda/fake/Graphs.h"

#include "tests/cuda/fake/Kernels.h"
#include "tests/cuda/fake/Streams.h"

#include <algorithm>

namespace lowtune::fake {
namespace {

struct Executable {
  Context *context;
  std::vector<std::shared_ptr<Node>> order;
  std::map<const Node *, Work> updates = {};
};

/// Of the nodes that are ready, the newest runs first, so that a missing dependency shows.
std::vector<std::shared_ptr<Node>> runningOrder(const Graph &graph) {
  std::map<const Node *, std::vector<std::size_t>> successors;
  std::vector<std::size_t> awaited;
  std::set<std::size_t> ready;
  for (std::size_t i = 0; i < graph.nodes.size(); ++i) {
    for (const Node *dependency : graph.nodes[i]->dependencies)
      successors[dependency].push_back(i);
    if (awaited.emplace_back(graph.nodes[i]->dependencies.size()) == 0)
      ready.insert(i);
  }
  std::vector<std::shared_ptr<Node>> order;
  while (!ready.empty()) {
    order.push_back(graph.nodes[ready.extract(std::prev(ready.end())).value()]);
    for (const std::size_t next : successors[order.back().get()])
      if (--awaited[next] == 0)
        ready.insert(next);
  }
  return order;
}

bool holds(const std::vector<std::shared_ptr<Node>> &nodes, Handle node) {
  return std::any_of(nodes.rbegin(), nodes.rend(),
                     [&](const auto &own) { return own.get() == node; });
}

/// With the parameters as they are now.
Work launchOf(const Executable &executable) {
  std::vector<Work> steps;
  steps.reserve(executable.order.size());
  for (const std::shared_ptr<Node> &node : executable.order)
    steps.push_back(executable.updates.contains(node.get()) ? executable.updates.at(node.get())
                                                            : node->work);
  return [steps = std::move(steps)] {
    gpu().log.emplace_back("graph");
    const std::size_t first = gpu().activity.size();
    for (const Work &step : steps)
      step();
    if (tracedKind() == cuda::activitySerialKernel)
      for (cuda::KernelRecord &invalid : std::span(gpu().activity).subspan(first))
        invalid.start = invalid.end = 0;
  };
}

} // namespace

const Node *Graph::add(Node node) {
  return nodes.emplace_back(std::make_shared<Node>(std::move(node))).get();
}

extern "C" {

Result cuGraphCreate(Handle *graph, unsigned flags) {
  return attempt(__func__, [&] {
    require(flags == 0);
    *graph = Handles<Graph>::add(std::make_shared<Graph>());
  });
}

Result cuGraphDestroy(Handle graph) {
  return attempt(__func__, [&] { Handles<Graph>::remove(graph); });
}

Result cuGraphAddKernelNode_v2(Handle *node, Handle handle, const Handle *dependencies,
                               std::size_t count, const CudaKernelNode *launch) {
  return inContext(__func__, [&](Context &context) {
    const std::shared_ptr<Graph> graph = Handles<Graph>::find(handle);
    Node added{NodeType::Kernel, kernelWork(*launch, context)};
    for (const Handle dependency : std::span(dependencies, count)) {
      require(holds(graph->nodes, dependency));
      added.dependencies.insert(static_cast<const Node *>(dependency));
    }
    *node = const_cast<Node *>(graph->add(std::move(added)));
  });
}

Result cuGraphGetNodes(Handle handle, Handle *nodes, std::size_t *count) {
  return attempt(__func__, [&] {
    const std::shared_ptr<Graph> graph = Handles<Graph>::find(handle);
    for (std::size_t i = 0; nodes && i < *count; ++i)
      nodes[i] = i < graph->nodes.size() ? graph->nodes[i].get() : nullptr;
    *count = nodes ? std::min(*count, graph->nodes.size()) : graph->nodes.size();
  });
}

Result cuGraphNodeGetType(Handle node, int *type) {
  return attempt(__func__, [&] {
    require(node);
    *type = static_cast<int>(static_cast<const Node *>(node)->type);
  });
}

Result cuGraphInstantiateWithFlags(Handle *executable, Handle graph, unsigned long long) {
  return inContext(__func__, [&](Context &context) {
    *executable = Handles<Executable>::add(std::make_shared<Executable>(
        Executable{&context, runningOrder(*Handles<Graph>::find(graph))}));
  });
}

Result cuGraphExecDestroy(Handle executable) {
  return attempt(__func__, [&] { Handles<Executable>::remove(executable); });
}

Result cuGraphExecKernelNodeSetParams_v2(Handle handle, Handle node, const CudaKernelNode *launch) {
  return attempt(__func__, [&] {
    const std::shared_ptr<Executable> executable = Handles<Executable>::find(handle);
    // The node must still be in the graph that this was made from.
    require(holds(executable->order, node) &&
            std::ranges::any_of(Handles<Graph>::all(), [&](const auto &graph) {
              return holds(graph.second->nodes, node);
            }));
    const auto *updated = static_cast<const Node *>(node);
    require(updated->type == NodeType::Kernel);
    executable->updates[updated] = kernelWork(*launch, *executable->context);
  });
}

Result cuGraphUpload(Handle executable, Handle stream) {
  return attempt(__func__, [&] {
    Handles<Executable>::find(executable);
    forbidCapture(streamAt(stream));
  });
}

Result cuGraphLaunch(Handle handle, Handle streamHandle) {
  return attempt(__func__, [&] {
    const std::shared_ptr<Executable> executable = Handles<Executable>::find(handle);
    Stream &stream = streamAt(streamHandle);
    require(stream.context == executable->context);
    forbidCapture(stream);
    gpu().lastStream = streamHandle;
    submit(stream, NodeType::Kernel, launchOf(*executable));
  });
}

} // extern "C"
} // namespace lowtune::fake

#include "api/LaunchPlan.h"

#include <array>
#include <utility>

namespace lowtune {
namespace {

namespace json = llvm::json;

json::Value toJson(const Dim3 &size) { return json::Array{size.x, size.y, size.z}; }

json::Value toJson(const Bound &bound) {
  if (bound.buffer)
    return json::Object{{"buffer", *bound.buffer}};
  return bound.constant;
}

json::Value toJson(const LaunchArgument &argument, const Launch &launch) {
  if (argument.buffer)
    return json::Object{{"buffer", launch.buffers.at(*argument.buffer)},
                        {"offset", argument.value}};
  return argument.value;
}

/// In the terms of cuTensorMapEncodeTiled.
json::Value toJson(const LowtuneTensorMap &map, const Launch &launch) {
  return json::Object{{"buffer", launch.buffers.at(map.buffer)},
                      {"offset", map.offset},
                      {"data_type", map.type},
                      {"sizes", json::Array(std::span(map.sizes, map.rank))},
                      {"strides", json::Array(std::span(map.strides + 1, map.rank - 1))},
                      {"box", json::Array(std::span(map.box, map.rank))},
                      {"swizzle", map.swizzle}};
}

json::Value toJson(const Launch &launch, const Kernel &kernel) {
  json::Object step{{"kernel", kernel.name},
                    {"grid", toJson(kernel.grid)},
                    {"block", toJson(kernel.block)},
                    {"dynamic_shared_bytes", kernel.dynamicSharedBytes},
                    {"buffers", json::Array(launch.buffers)},
                    {"counters", json::Array(launch.counters)},
                    {"once", launch.once}};
  if (launch.arguments) {
    json::Array arguments;
    for (const LaunchArgument &argument : *launch.arguments)
      arguments.push_back(toJson(argument, launch));
    step["arguments"] = std::move(arguments);
  }
  if (!kernel.tensorMaps.empty()) {
    json::Array maps;
    for (const TensorMap &map : kernel.tensorMaps)
      maps.push_back(toJson(map.forDriver(), launch));
    step["tensor_maps"] = std::move(maps);
  }
  return step;
}

json::Value toJson(const Repeat &repeat, json::Array body) {
  if (repeat.whileBuffer)
    return json::Object{{"while", json::Object{{"buffer", *repeat.whileBuffer}}},
                        {"steps", std::move(body)}};
  return json::Object{{"counter", repeat.counter},
                      {"begin", toJson(repeat.begin)},
                      {"end", toJson(repeat.end)},
                      {"steps", std::move(body)}};
}

json::Value stepsOf(const Artifact &artifact) {
  json::Array block; // The steps so far of the innermost loop, or of the plan.
  const auto launch = [&](const Launch &launch) {
    block.push_back(toJson(launch, artifact.kernels.at(launch.kernel)));
  };
  const auto repeat = [&](const Repeat &repeat, const auto &visitBody) {
    json::Array outer = std::exchange(block, {});
    visitBody();
    json::Array body = std::exchange(block, std::move(outer));
    block.push_back(toJson(repeat, std::move(body)));
  };
  traverse(artifact.plan.steps, {launch, repeat});
  return block;
}

} // namespace

LaunchPlan exportPlan(const Artifact &artifact) {
  constexpr std::array roles{"argument", "result", "constant", "state", "temporary"};
  LaunchPlan plan;
  json::Array buffers;
  for (const Buffer &buffer : artifact.plan.buffers) {
    json::Object entry{{"role", roles[static_cast<int>(buffer.role)]},
                       {"element", std::string(nameOf(buffer.element))},
                       {"size", buffer.size}};
    if (buffer.data) {
      entry["data_offset"] = plan.data.size();
      plan.data.append(reinterpret_cast<const char *>(buffer.data->bytes().data()), buffer.bytes());
    }
    buffers.push_back(std::move(entry));
  }
  plan.json = json::Object{{"target", artifact.target.name()},
                           {"buffers", std::move(buffers)},
                           {"steps", stepsOf(artifact)}};
  return plan;
}

} // namespace lowtune

#include "api/LaunchPlan.h"

#include <array>

namespace lowtune {
namespace {

namespace json = llvm::json;

json::Value toJson(const Dim3 &size) { return json::Array{size.x, size.y, size.z}; }

json::Value toJson(const Bound &bound) {
  if (bound.buffer)
    return json::Object{{"buffer", *bound.buffer}};
  return bound.constant;
}

json::Value toJson(const Artifact &artifact, const std::vector<Step> &steps) {
  json::Array list;
  for (const Step &step : steps) {
    const auto *repeat = std::get_if<Repeat>(&step);
    if (repeat && repeat->whileBuffer) {
      list.push_back(json::Object{{"while", json::Object{{"buffer", *repeat->whileBuffer}}},
                                  {"steps", toJson(artifact, repeat->body)}});
      continue;
    }
    if (repeat) {
      list.push_back(json::Object{{"counter", repeat->counter},
                                  {"begin", toJson(repeat->begin)},
                                  {"end", toJson(repeat->end)},
                                  {"steps", toJson(artifact, repeat->body)}});
      continue;
    }
    const auto &launch = std::get<Launch>(step);
    const Kernel &kernel = artifact.kernels.at(launch.kernel);
    list.push_back(json::Object{{"kernel", kernel.name},
                                {"grid", toJson(kernel.grid)},
                                {"block", toJson(kernel.block)},
                                {"dynamic_shared_bytes", kernel.dynamicSharedBytes},
                                {"buffers", json::Array(launch.buffers)},
                                {"counters", json::Array(launch.counters)},
                                {"once", launch.once}});
  }
  return list;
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
      plan.data.append(reinterpret_cast<const char *>(buffer.data->data()), buffer.data->size());
    }
    buffers.push_back(std::move(entry));
  }
  plan.json = json::Object{{"target", artifact.target.name()},
                           {"buffers", std::move(buffers)},
                           {"steps", toJson(artifact, artifact.plan.steps)}};
  return plan;
}

} // namespace lowtune

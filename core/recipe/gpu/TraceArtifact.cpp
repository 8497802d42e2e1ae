// From a trace and the images of its kernels to an artifact.
#include "core/Error.h"
#include "core/Memory.h"
#include "core/codegen/Ptxas.h"
#include "core/codegen/Toolkit.h"
#include "core/recipe/gpu/PtxEntry.h"
#include "core/recipe/gpu/Trace.h"

#include <algorithm>
#include <array>
#include <map>

namespace lowtune::offload {
namespace {

/// A kernel, with the parameters that it has to load and the number that it is given.
struct Variant {
  KernelId kernel;
  std::set<int> stored;
  std::size_t argumentCount = 0;
  auto operator<=>(const Variant &) const = default;
};

Variant variantOf(const TracedLaunch &launch) {
  Variant variant{.kernel = launch.kernel, .argumentCount = launch.arguments.size()};
  for (int i = 0; i < std::ssize(launch.arguments); ++i)
    if (std::holds_alternative<Stored>(launch.arguments[i]))
      variant.stored.insert(i);
  return variant;
}

[[noreturn]] void fail(const Variant &variant, const std::string &reason) {
  throw VariantFailure(FailureKind::CompileError,
                       concat("kernel ", variant.kernel.name, " ", reason));
}

class ArtifactBuilder {
public:
  ArtifactBuilder(const Trace &trace, std::span<const Module> images, const Target &target)
      : trace(trace), artifact{.target = target} {
    for (const TracedLaunch &launch : trace.launches)
      variants.try_emplace(variantOf(launch));
    for (int image = 0; image < std::ssize(images); ++image)
      addModule(image, images[image]);
    addBuffers();
    addKernels();
    for (const TracedLaunch &launch : trace.launches)
      artifact.plan.steps.emplace_back(stepOf(launch));
  }

  Artifact take() && { return std::move(artifact); }

private:
  using Variants = std::map<Variant, Kernel>;
  /// Shared memory comes first: the driver keeps the last limit that it is told for a function.
  using Shape = std::tuple<std::int64_t, Variant, std::array<std::int64_t, 6>>;

  static Shape shapeOf(const TracedLaunch &launch) {
    const Dim3 grid = launch.grid, block = launch.block;
    return {launch.dynamicSharedBytes,
            variantOf(launch),
            {grid.x, grid.y, grid.z, block.x, block.y, block.z}};
  }

  /// Outlining gives the kernels of one function the same name, in modules of their own.
  std::string uniqueName(std::string wanted) {
    std::ranges::replace(wanted, '$', '_');
    std::string name = wanted;
    for (int number = 1; !names.insert(name).second; ++number)
      name = concat(wanted, "_", number);
    return name;
  }

  /// Each kernel in the PTX gives way to its variants.
  std::string rewritePtx(std::string_view ptx, std::span<Variants::value_type *> own) {
    std::string text;
    std::string_view rest = ptx;
    for (const PtxEntry &entry : entriesIn(ptx)) {
      text.append(rest.begin(), entry.text.begin());
      rest = {entry.text.end(), rest.end()};
      for (Variants::value_type *each : own) {
        auto &[variant, kernel] = *each;
        if (variant.kernel.name != entry.name)
          continue;
        if (variant.argumentCount != entry.parameters.size())
          fail(variant,
               concat("has ", entry.parameters.size(), " parameters, but is launched with ",
                      variant.argumentCount,
                      "; lower the host and the kernels with the same calling convention"));
        kernel.name = uniqueName(variant.kernel.name);
        text += (text.ends_with('}') ? "\n" : "") + rewrite(entry, kernel.name, variant.stored);
      }
    }
    return text.append(rest);
  }

  void addModule(int index, const Module &image) {
    std::vector<Variants::value_type *> own;
    for (auto each = variants.lower_bound({.kernel = {.image = index}});
         each != variants.end() && each->first.kernel.image == index; ++each)
      own.push_back(&*each);
    if (own.empty())
      return;
    Module module{.binary = image.binary, .ptx = rewritePtx(image.ptx, own)};
    std::vector<Kernel> kernels;
    for (Variants::value_type *each : own) {
      auto &[variant, kernel] = *each;
      if (image.ptx.empty() && !variant.stored.empty())
        fail(variant, "takes by value what lies on the GPU, which lowtune can arrange only in PTX; "
                      "use format=isa or cubin-format=isa, or fix scalars with --arg NAME=VALUE");
      if (image.ptx.empty())
        kernel.name = variant.kernel.name;
      if (kernel.name.empty())
        fail(variant, "is not in its gpu.binary");
      kernel.module = static_cast<int>(artifact.modules.size());
      kernels.push_back(kernel);
    }
    if (!module.ptx.empty() && !toolkit().ptxas.empty())
      module.binary = assemblePtx(toolkit().ptxas, module.ptx, artifact.target.sm, kernels);
    for (std::size_t i = 0; i < own.size(); ++i)
      own[i]->second = kernels[i];
    artifact.modules.push_back(std::move(module));
  }

  void addBuffers() {
    std::set<int> used;
    for (const TracedLaunch &launch : trace.launches)
      for (const Argument &argument : launch.arguments)
        if (const Address *address = addressIn(argument))
          used.insert(address->buffer);
    double temporaryBytes = 0;
    for (int i = 0; i < std::ssize(trace.buffers); ++i) {
      const Buffer &buffer = trace.buffers[i];
      if (!buffer.isExternal() && !used.contains(i))
        continue;
      places[i] = static_cast<int>(artifact.plan.buffers.size());
      artifact.plan.buffers.push_back(buffer);
      if (buffer.role == BufferRole::Temporary)
        temporaryBytes += static_cast<double>(buffer.bytes());
    }
    if (const std::optional<std::string> why = whyTooLarge(temporaryBytes, 1))
      throw VariantFailure(FailureKind::Illegal, "the buffers that it allocates " + *why);
  }

  void addKernels() {
    for (const TracedLaunch &launch : trace.launches)
      shapes.try_emplace(shapeOf(launch));
    for (auto &[shape, index] : shapes) {
      const auto &[sharedBytes, variant, sizes] = shape;
      index = static_cast<int>(artifact.kernels.size());
      Kernel &kernel = artifact.kernels.emplace_back(variants.at(variant));
      kernel.grid = {sizes[0], sizes[1], sizes[2]};
      kernel.block = {sizes[3], sizes[4], sizes[5]};
      kernel.dynamicSharedBytes = sharedBytes;
    }
  }

  Launch stepOf(const TracedLaunch &traced) const {
    Launch launch{.kernel = shapes.at(shapeOf(traced))};
    const auto use = [&](int buffer) {
      const auto found = std::ranges::find(launch.buffers, buffer);
      const auto position = static_cast<int>(found - launch.buffers.begin());
      if (found == launch.buffers.end())
        launch.buffers.push_back(buffer);
      return position;
    };
    if (trace.hasHiddenUses)
      for (const auto &[index, place] : places)
        launch.buffers.push_back(place);
    std::vector<LaunchArgument> &arguments = launch.arguments.emplace();
    for (const Argument &argument : traced.arguments)
      if (const Address *address = addressIn(argument))
        arguments.push_back({.buffer = use(places.at(address->buffer)), .value = address->offset});
      else
        arguments.push_back({.value = std::get<std::int64_t>(argument)});
    return launch;
  }

  const Trace &trace;
  Artifact artifact;
  Variants variants;
  std::set<std::string> names;
  std::map<int, int> places; ///< From the trace's buffers to the plan's.
  std::map<Shape, int> shapes;
};

} // namespace

Artifact artifactOf(const Trace &trace, std::span<const Module> images, const Target &target) {
  return ArtifactBuilder(trace, images, target).take();
}

} // namespace lowtune::offload

#include "measure/emulator/Session.h"

#include "core/Error.h"

#include <algorithm>
#include <cstring>

namespace lowtune::emulator {
namespace {

void checkParameters(const Kernel &kernel, const Launch &launch,
                     std::span<const ParameterPlace> places, std::size_t values) {
  const auto takesValue = [&](const ParameterPlace &place) {
    return launch.arguments ? place.bytes <= sizeof(Address) : place.bytes == sizeof(Address);
  };
  const auto takesMap = [](const ParameterPlace &place) {
    return place.bytes == sizeof(EncodedTensorMap) &&
           place.offset % EncodedTensorMap::alignment == 0;
  };
  if (places.size() == values + kernel.tensorMaps.size() &&
      std::ranges::all_of(places.last(values), takesValue) &&
      std::ranges::all_of(places.first(kernel.tensorMaps.size()), takesMap))
    return;
  std::string wanted = launch.arguments ? concat(values, " values of up to 64 bits")
                                        : concat(launch.buffers.size(), " pointers and then ",
                                                 values - launch.buffers.size(), " counters");
  if (!kernel.tensorMaps.empty())
    wanted = concat(kernel.tensorMaps.size(), " tensor maps, each aligned to 64 bytes, ", wanted);
  throw VariantFailure(
      FailureKind::Illegal,
      concat("kernel ", kernel.name, ": its parameters are not ", wanted, ", as the plan has it"));
}

} // namespace

Session::Session(const Artifact &artifact, std::span<const KernelCode *const> kernels, int sm,
                 DeviceMemory &memory, const HostBuffers &buffers, std::byte undefined)
    : artifact(artifact), kernels(kernels), sm(sm), memory(memory) {
  for (const Buffer &buffer : artifact.plan.buffers) {
    if (const auto start = artifact.plan.initialContents(contents.size(), buffers))
      contents.push_back(buffer.role == BufferRole::Constant ? Bytes()
                                                             : Bytes(start->begin(), start->end()));
    else
      contents.emplace_back(buffer.bytes(), undefined);
  }
  for (const Buffer &buffer : artifact.plan.buffers) {
    const std::size_t index = addresses.size();
    const bool isConstant = buffer.role == BufferRole::Constant;
    const std::span<const std::byte> bytes = isConstant ? buffer.data->bytes() : contents[index];
    addresses.push_back(memory.map({{const_cast<std::byte *>(bytes.data()), bytes.size()},
                                    concat("buffer ", index),
                                    isConstant}));
  }
}

Session::~Session() {
  for (const Address address : addresses)
    memory.release(address);
}

std::vector<std::uint64_t> Session::valuesOf(const Launch &launch,
                                             std::span<const std::int64_t> counters) const {
  std::vector<std::uint64_t> values;
  if (launch.arguments) {
    for (const auto &[buffer, value] : *launch.arguments)
      values.push_back((buffer ? addresses.at(launch.buffers.at(*buffer)) : 0) + value);
    return values;
  }
  for (const int buffer : launch.buffers)
    values.push_back(addresses.at(buffer));
  values.insert(values.end(), counters.begin(), counters.end());
  return values;
}

EncodedTensorMap Session::encode(const Launch &launch, const TensorMap &map) const try {
  const LowtuneTensorMap given = map.forDriver();
  return encodeTensorMap({.type = given.type,
                          .rank = given.rank,
                          .address = addresses.at(launch.buffers.at(given.buffer)) + given.offset,
                          .sizes = given.sizes,
                          .strides = given.strides + 1,
                          .box = given.box,
                          .swizzle = given.swizzle});
} catch (const VariantFailure &failure) {
  throw VariantFailure(
      failure.kind, concat("kernel ", artifact.kernels[launch.kernel].name, ": ", failure.what()));
}

KernelLaunch Session::prepare(const Launch &launch, std::span<const std::int64_t> counters) {
  const Kernel &kernel = artifact.kernels.at(launch.kernel);
  const KernelCode &code = *kernels[launch.kernel];
  const std::vector<std::uint64_t> values = valuesOf(launch, counters);
  const std::span<const ParameterPlace> places = parametersOf(code);
  checkParameters(kernel, launch, places, values.size());
  parameters.assign(places.empty() ? 0 : places.back().offset + places.back().bytes, {});
  const std::span<const ParameterPlace> ofValues = places.last(values.size());
  for (std::size_t i = 0; i < values.size(); ++i)
    std::memcpy(parameters.data() + ofValues[i].offset, &values[i], ofValues[i].bytes);
  for (std::size_t i = 0; i < kernel.tensorMaps.size(); ++i) {
    const EncodedTensorMap map = encode(launch, kernel.tensorMaps[i]);
    std::memcpy(parameters.data() + places[i].offset, &map, sizeof map);
  }
  return {code, kernel, parameters, sm};
}

void Session::launch(const Launch &launch, std::span<const std::int64_t> counters) {
  runKernel(prepare(launch, counters), memory);
}

LaunchWork Session::sample(const Launch &launch, std::span<const std::int64_t> counters,
                           bool completes) {
  return sampleKernel(prepare(launch, counters), memory, completes);
}

std::int64_t Session::readBound(int buffer) const {
  const std::span<const std::byte> bytes = memory.find(addresses.at(buffer))->bytes;
  std::int64_t value = 0;
  if (bytes.size() < sizeof value)
    throw InternalError(concat("buffer ", buffer, " is too small to hold a loop bound"));
  std::memcpy(&value, bytes.data(), sizeof value);
  return value;
}

void Session::copyOut(HostBuffers &buffers) const {
  for (std::size_t i = 0; i < contents.size(); ++i)
    if (artifact.plan.buffers[i].isExternal())
      buffers[i] = contents[i];
}

} // namespace lowtune::emulator

#include "measure/emulator/Session.h"

#include "core/Error.h"

#include <algorithm>
#include <cstring>

namespace lowtune::emulator {

Session::Session(const Artifact &artifact, std::span<const KernelCode *const> kernels, int sm,
                 DeviceMemory &memory, const HostBuffers &buffers, std::byte undefined)
    : artifact(artifact), kernels(kernels), sm(sm), memory(memory) {
  for (const Buffer &buffer : artifact.plan.buffers) {
    if (const Bytes *start = artifact.plan.initialContents(contents.size(), buffers))
      contents.push_back(buffer.role == BufferRole::Constant ? Bytes() : *start);
    else
      contents.emplace_back(buffer.bytes(), undefined);
  }
  for (const Buffer &buffer : artifact.plan.buffers) {
    const std::size_t index = addresses.size();
    const bool isConstant = buffer.role == BufferRole::Constant;
    addresses.push_back(
        memory.map({isConstant ? const_cast<Bytes &>(*buffer.data) : contents[index],
                    concat("buffer ", index), isConstant}));
  }
}

Session::~Session() {
  for (const Address address : addresses)
    memory.release(address);
}

KernelLaunch Session::prepare(const Launch &launch, std::span<const std::int64_t> counters) {
  const Kernel &kernel = artifact.kernels.at(launch.kernel);
  const KernelCode &code = *kernels[launch.kernel];
  arguments.clear();
  for (const int buffer : launch.buffers)
    arguments.push_back(addresses.at(buffer));
  arguments.insert(arguments.end(), counters.begin(), counters.end());
  if (std::ranges::count(parametersOf(code), sizeof(Address), &ParameterPlace::bytes) !=
          std::ssize(arguments) ||
      parametersOf(code).size() != arguments.size())
    throw VariantFailure(FailureKind::Illegal,
                         concat("kernel ", kernel.name, ": its parameters are not ",
                                launch.buffers.size(), " pointers and then ", counters.size(),
                                " counters, as the plan has it"));
  return {code, kernel, std::as_bytes(std::span(arguments)), sm};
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

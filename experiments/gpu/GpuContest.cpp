#include "experiments/gpu/GpuContest.h"

#include "core/Error.h"
#include "experiments/gpu/Emitted.h"
#include "experiments/gpu/Timeline.h"
#include "experiments/suite/Values.h"
#include "measure/cuda/LoadedArtifact.h"
#include "measure/cuda/StreamHold.h"

#include <algorithm>
#include <array>
#include <random>

namespace lowtune::suite {
namespace {

constexpr int warmUpRounds = 10;

template <typename Values>
Bytes bytesOf(const Values &values) {
  const auto bytes = std::as_bytes(std::span(values));
  return {bytes.begin(), bytes.end()};
}

Bytes encode(const Floats &values, Scalar type) {
  if (type == Scalar::F32)
    return bytesOf(values);
  std::vector<std::uint16_t> steps, halves(values.size());
  for (int step = -coarseSteps; step <= coarseSteps; ++step)
    steps.push_back(floatToBits(type, static_cast<double>(step) / coarseSteps));
  std::ranges::transform(values, halves.begin(),
                         [&](float value) { return steps[(value + 1) * coarseSteps]; });
  return bytesOf(halves);
}

HostBuffers operandsOf(const Workload &workload, const std::vector<Floats> &inputs) {
  HostBuffers operands;
  for (const Floats &input : inputs)
    operands.push_back(encode(input, workload.inputType));
  operands.push_back(bytesOf(blankOutput(workload)));
  return operands;
}

bool takes(const Plan &plan, const HostBuffers &operands) {
  const auto externalEnd = std::ranges::find_if_not(plan.buffers, &Buffer::isExternal);
  return std::ranges::equal(std::span(plan.buffers.begin(), externalEnd), operands, {},
                            &Buffer::bytes, [](const Bytes &bytes) { return std::ssize(bytes); });
}

void checkAll(const Workload &workload, const std::vector<Floats> &inputs,
              const std::vector<Contender> &contenders,
              const std::function<Floats(const Contender &)> &outputOf) {
  const auto *op = std::get_if<Streaming>(&workload.operation);
  checkOutput(concat("lowtune differs from ", op ? "plain loops" : "cuBLAS"),
              outputOf(contenders[0]),
              op ? referenceOutput(*op, workload.inputs[0], inputs) : outputOf(contenders[1]));
}

} // namespace

GpuContest::GpuContest(const cuda::Driver &driver, std::filesystem::path cubins, int samples)
    : driver(driver), cubins(std::move(cubins)), samples(samples), scratch(driver) {
  startTimeline(driver.version);
  cuda::Handle context = nullptr;
  int l2Bytes = 0;
  driver.check(driver.deviceGet(&gpu, 0), "opening the first GPU");
  driver.check(driver.primaryCtxRetain(&context, gpu), "creating a context on the GPU");
  driver.check(driver.ctxSetCurrent(context), "entering the context");
  driver.check(driver.deviceGetAttribute(&l2Bytes, CudaDeviceL2Bytes, gpu), "querying the GPU");
  scratch.resize(2 * static_cast<std::size_t>(l2Bytes));
}

std::string GpuContest::gpuName() const {
  std::array<char, 256> name{};
  driver.check(driver.deviceGetName(name.data(), name.size() - 1, gpu), "querying the GPU");
  return name.data();
}

std::vector<Contender> GpuContest::run(const Workload &workload) {
  // A fault stays with the context, and this kernel must not be blamed for an earlier one.
  if (driver.streamSynchronize(nullptr) != CudaSuccess)
    throw std::runtime_error("not run, as an earlier kernel ruined the context; run it by itself");
  const std::string path = cubins / workload.name;
  const Artifact artifact = readEmitted(path);
  const std::vector<Floats> inputs = makeInputs(workload);
  const HostBuffers operands = operandsOf(workload, inputs);
  if (!takes(artifact.plan, operands))
    throw InputError(path + ": was built for other sizes; emit it again");
  cuda::DeviceBuffers buffers(driver);
  const cuda::LoadedArtifact code(driver, artifact);

  std::vector<Contender> contenders{{.library = ourName, .run = [&] { code.enqueue(buffers); }}};
  if (const std::optional<Contender> peer = cublasPeer(workload, buffers))
    contenders.push_back(*peer);
  checkAll(workload, inputs, contenders, [&](const Contender &contender) {
    buffers.load(artifact.plan, operands);
    contender.run();
    driver.synchronize();
    buffers.checkGuards();
    Floats output(elementsOf(workload.output));
    driver.check(
        driver.memcpyDtoH(output.data(), buffers.address(inputs.size()), operands.back().size()),
        "copying from the GPU");
    return output;
  });

  cuda::DeviceMemory from(driver), to(driver);
  if (workload.flops == 0) {
    // Whole pieces of 256 bytes, so that the driver has no reason to take a slower path.
    from.resize((workload.bytesMoved() / 2 + 255) / 256 * 256);
    to.resize(from.size());
    from.fill(0x3f5a);
    const auto copy = [&] {
      driver.check(driver.memcpyDtoD(to.address(), from.address(), from.size()), "copying");
    };
    contenders.push_back({.library = "copy", .run = copy, .checked = false});
  }
  timeAll(contenders);
  return contenders;
}

std::optional<Contender> GpuContest::cublasPeer(const Workload &workload,
                                                const cuda::DeviceBuffers &buffers) {
  if (std::holds_alternative<Streaming>(workload.operation))
    return std::nullopt;
  if (!cublas)
    cublas.emplace(driver.version);
  const auto multiply = [&] {
    const cuda::Address a = buffers.address(0), b = buffers.address(1), c = buffers.address(2);
    if (const auto *op = std::get_if<Matmul>(&workload.operation))
      cublas->multiply(*op, workload.inputType, a, b, c);
    else
      cublas->multiply(std::get<Gemv>(workload.operation), a, b, c);
  };
  return Contender{.library = "cuBLAS", .method = cublas->version(), .run = multiply};
}

void GpuContest::timeAll(std::vector<Contender> &contenders) const {
  for (int round = 0; round < warmUpRounds; ++round)
    for (const Contender &contender : contenders)
      contender.run();
  // The driver may fill memory with kernels of its own.
  const std::size_t flushRecords = countRecords([&] { scratch.fill(0); });
  std::vector<std::size_t> records, order;
  for (const Contender &contender : contenders) {
    order.push_back(records.size());
    records.push_back(countRecords(contender.run));
  }
  std::mt19937 random(std::random_device{}());
  for (int round = 0; round < samples; ++round) {
    std::ranges::shuffle(order, random);
    for (const std::size_t i : order)
      contenders[i].micros.push_back(sample(contenders[i], flushRecords, records[i]));
  }
}

/// The most of three tries, since CUPTI may lose a record.
std::size_t GpuContest::countRecords(const std::function<void()> &work) const {
  driver.synchronize();
  takeTimeline(SIZE_MAX);
  std::size_t most = 0;
  for (int attempt = 0; attempt < 3; ++attempt) {
    work();
    driver.synchronize();
    most = std::max(most, takeTimeline(SIZE_MAX).size());
  }
  return most;
}

double GpuContest::sample(const Contender &contender, std::size_t flushRecords,
                          std::size_t records) const {
  const auto isTimed = [](Interval span) { return 0 < span.start && span.start < span.end; };
  for (int attempt = 0; attempt < 5 && records > 0; ++attempt) {
    cuda::StreamHold(driver).run([&] {
      scratch.fill(0);
      contender.run();
    });
    const std::vector<Interval> all = takeTimeline(flushRecords + records);
    if (all.size() == flushRecords + records && std::ranges::all_of(all, isTimed))
      return (std::ranges::max(all, {}, &Interval::end).end - all[flushRecords].start) / 1e3;
  }
  throw std::runtime_error("CUPTI gives no complete record of the work of " + contender.library);
}

} // namespace lowtune::suite

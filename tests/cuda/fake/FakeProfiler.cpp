// The range profiler of the fake CUPTI. It insists on the order of the calls. Its byte counts are a
// thousand for each piece of work, kernel or not, in the last range.
#include "measure/cuda/ProfilerCalls.h"
#include "tests/cuda/fake/Api.h"
#include "tests/cuda/fake/FakeGpu.h"

#include <algorithm>
#include <cstdlib>

using namespace lowtune::cuda;
using lowtune::fake::FakeGpu;
using lowtune::fake::gpu;

namespace {

enum class Stage : std::uint8_t { Off, Enabled, HasData, Configured, Started, InRange, Decoded };

constexpr std::size_t imageBytes = 24;
bool initialized = false;
int host = 0;
Stage stage = Stage::Off;
int passes = 0;
std::size_t workBefore = 0, workInRange = 0;

int result(const char *symbol, bool isValid) {
  constexpr int invalidOperation = 7;
  if (gpu().failing.contains(symbol))
    return gpu().failing.at(symbol);
  return initialized && isValid ? 0 : invalidOperation;
}

bool isCurrent(Handle context) {
  Handle current = nullptr;
  return cuCtxGetCurrent(&current) == CudaSuccess && context == current;
}

int advance(const char *symbol, Stage from, Stage to, bool isValid) {
  const int code = result(symbol, stage == from && isValid);
  if (code == 0)
    stage = to;
  return code;
}

} // namespace

extern "C" {

#define DECLARE(member, symbol, ...) int symbol(__VA_ARGS__);
LOWTUNE_PROFILER_CALLS(DECLARE)

int cuptiProfilerInitialize(profiler::Initialize *) {
  initialized = true;
  return result(__func__, true);
}

int cuptiDeviceGetChipName(profiler::ChipName *p) {
  p->name = "FAKE100";
  int device = -1;
  cuCtxGetDevice(&device);
  return result(__func__, static_cast<int>(p->device) == device);
}

int cuptiProfilerGetCounterAvailability(profiler::Availability *p) {
  if (std::getenv("FAKE_CUDA_FORBID_COUNTERS"))
    return profiler::insufficientPrivileges;
  if (p->image)
    std::fill_n(p->image, p->imageSize, 'a');
  p->imageSize = imageBytes;
  return result(__func__, isCurrent(p->context));
}

int cuptiProfilerHostInitialize(profiler::HostInitialize *p) {
  p->host = &host;
  return result(__func__,
                std::string(p->chip) == "FAKE100" && p->availability[imageBytes - 1] == 'a');
}

int cuptiProfilerHostDeinitialize(profiler::Object *p) {
  return result(__func__, p->object == &host);
}

int cuptiProfilerHostConfigAddMetrics(profiler::AddMetrics *p) {
  return result(__func__, p->host == &host && p->count > 0);
}

int cuptiProfilerHostGetConfigImageSize(profiler::ImageSize *p) {
  p->imageSize = imageBytes;
  return result(__func__, p->host == &host);
}

int cuptiProfilerHostGetConfigImage(profiler::Image *p) {
  std::fill_n(p->image, p->imageSize, 'c');
  return result(__func__, p->object == &host && p->imageSize == imageBytes);
}

int cuptiRangeProfilerEnable(profiler::Enable *p) {
  p->profiler = &stage;
  passes = 0;
  return advance(__func__, Stage::Off, Stage::Enabled, isCurrent(p->context));
}

int cuptiRangeProfilerDisable(profiler::Object *p) {
  return advance(__func__, stage, Stage::Off, p->object == &stage);
}

int cuptiRangeProfilerGetCounterDataSize(profiler::DataSize *p) {
  p->dataSize = imageBytes;
  return result(__func__, p->profiler == &stage && p->ranges > 0 && p->nodes >= p->ranges);
}

int cuptiRangeProfilerCounterDataImageInitialize(profiler::Image *p) {
  std::fill_n(p->image, p->imageSize, 'd');
  return advance(__func__, Stage::Enabled, Stage::HasData, p->imageSize == imageBytes);
}

int cuptiRangeProfilerSetConfig(profiler::SetConfig *p) {
  return advance(__func__, Stage::HasData, Stage::Configured,
                 p->config[p->configSize - 1] == 'c' && p->data[p->dataSize - 1] == 'd');
}

int cuptiRangeProfilerStart(profiler::Object *p) {
  return advance(__func__, Stage::Configured, Stage::Started, p->object == &stage);
}

int cuptiRangeProfilerPushRange(profiler::PushRange *p) {
  workBefore = gpu().log.size();
  return advance(__func__, Stage::Started, Stage::InRange, p->name != nullptr);
}

int cuptiRangeProfilerPopRange(profiler::Object *p) {
  workInRange = gpu().log.size() - workBefore;
  return advance(__func__, Stage::InRange, Stage::Started, p->object == &stage);
}

int cuptiRangeProfilerStop(profiler::Stop *p) {
  p->isLastPass = ++passes == FakeGpu::counterPasses;
  return advance(__func__, Stage::Started, Stage::Configured, p->profiler == &stage);
}

int cuptiRangeProfilerDecodeData(profiler::Decode *p) {
  p->dropped = 0;
  return advance(__func__, Stage::Configured, Stage::Decoded, passes == FakeGpu::counterPasses);
}

int cuptiProfilerHostEvaluateToGpuValues(profiler::Evaluate *p) {
  const double bytes = 1000.0 * static_cast<double>(workInRange);
  const std::map<std::string, double> byPrefix{
      {"sm__warp", 50}, {"dram__by", bytes}, {"lts__t_b", 2 * bytes}, {"sm__pipe", 25}};
  for (std::size_t i = 0; i < p->count; ++i)
    p->values[i] = byPrefix.at(std::string(p->names[i], 8));
  return result(__func__, stage == Stage::Decoded && p->host == &host && p->range == 0);
}

} // extern "C"

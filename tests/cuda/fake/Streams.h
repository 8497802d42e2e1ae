// The fake driver's streams, and the rules of capture.
#pragma once

#include "tests/cuda/fake/Graphs.h"

#include <thread>

namespace lowtune::fake {

/// As CUstreamCaptureMode numbers them.
enum class CaptureMode : std::uint8_t { Global, ThreadLocal, Relaxed };

struct Stream;

struct Capture {
  std::uint64_t id = 0;
  CaptureMode mode = CaptureMode::Global;
  std::thread::id thread;
  const Stream *origin = nullptr;
  std::shared_ptr<Graph> graph;
  bool isRuined = false, hasEnded = false;

  /// Throws the result.
  [[noreturn]] void ruin(Result result);
};

struct Stream {
  Context *context = nullptr;
  bool isLegacy = false;
  bool isBlocking = true; ///< It and the legacy stream wait for one another.
  std::shared_ptr<Capture> capture = nullptr;
  Nodes frontier = {}; ///< What the next captured node depends on.
};

/// The handles 0 to 2 stand for default streams of the thread's context.
Stream &streamAt(Handle handle);

/// Queues the work, or adds it to the stream's capture.
void submit(Stream &stream, NodeType type, Work work);

// Each throws where CUDA refuses a call, and ruins the capture that is in its way.

/// For what cannot be done to a capturing stream.
void forbidCapture(const Stream &stream);
/// For what involves all streams of a context.
void forbidCapturesIn(const Context &context);
/// For the "potentially unsafe" calls, which the modes of the captures and the thread decide on.
void checkUnsafeCall();

} // namespace lowtune::fake

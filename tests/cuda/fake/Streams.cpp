#include "tests/cuda/fake/Streams.h"

#include <algorithm>
#include <utility>

namespace lowtune::fake {
namespace {

thread_local CaptureMode threadsMode = CaptureMode::Global;

/// The values of CUstreamCaptureStatus.
int statusOf(const Stream &stream) {
  return !stream.capture ? 0 : stream.capture->isRuined ? 2 : 1;
}

Capture *findCapture(const std::function<bool(const Stream &)> &matches) {
  for (const auto &[handle, stream] : Handles<Stream>::all())
    if (stream->capture && matches(*stream))
      return stream->capture.get();
  return nullptr;
}

/// The capture that the stream would depend on through being the legacy stream.
Capture *implicitCapture(const Stream &stream) {
  return findCapture([&](const Stream &other) {
    return stream.isLegacy && other.isBlocking && other.context == stream.context;
  });
}

void forbidImplicitCapture(const Stream &stream) {
  if (Capture *capture = implicitCapture(stream))
    capture->ruin(error::STREAM_CAPTURE_IMPLICIT);
}

bool isJoined(const Stream &origin) {
  const std::vector<std::shared_ptr<Node>> &nodes = origin.capture->graph->nodes;
  Nodes reached = origin.frontier;
  return std::all_of(nodes.rbegin(), nodes.rend(), [&](const std::shared_ptr<Node> &node) {
    reached.insert(node->dependencies.begin(), node->dependencies.end());
    return reached.contains(node.get());
  });
}

Handle newStream(const Stream &stream) {
  return Handles<Stream>::add(std::make_shared<Stream>(stream));
}

Result createStream(const char *symbol, Handle *stream, unsigned flags) {
  return inContext(symbol, [&](Context &context) {
    require(stream && flags <= 1);
    *stream = newStream({.context = &context, .isBlocking = flags == 0});
  });
}

Result synchronizeStream(const char *symbol, Handle handle) {
  return attempt(symbol, [&] {
    const Stream &stream = streamAt(handle);
    forbidCapture(stream);
    checkUnsafeCall();
    stream.context->synchronize();
  });
}

CaptureMode modeOf(int mode) {
  require(mode >= 0 && mode <= static_cast<int>(CaptureMode::Relaxed));
  return static_cast<CaptureMode>(mode);
}

const Stream &streamToAskAbout(Handle handle) {
  const Stream &stream = streamAt(handle);
  require(!implicitCapture(stream), error::STREAM_CAPTURE_IMPLICIT);
  return stream;
}

} // namespace

void Capture::ruin(Result result) {
  isRuined = true;
  throw Result(result);
}

Stream &streamAt(Handle handle) {
  constexpr std::uintptr_t perThread = 2;
  static auto *const defaults = new std::map<std::pair<Context *, std::thread::id>, Handle>;
  if (const auto number = reinterpret_cast<std::uintptr_t>(handle); number <= perThread) {
    const bool isLegacy = number != perThread;
    Handle &own =
        (*defaults)[{&currentContext(), isLegacy ? std::thread::id() : std::this_thread::get_id()}];
    if (!own)
      own = newStream({.context = &currentContext(), .isLegacy = isLegacy});
    handle = own;
  }
  Stream &stream = *Handles<Stream>::find(handle);
  require(stream.context->id != 0, error::CONTEXT_IS_DESTROYED);
  return stream;
}

void submit(Stream &stream, NodeType type, Work work) {
  forbidImplicitCapture(stream);
  if (stream.capture) {
    require(!stream.capture->isRuined, error::STREAM_CAPTURE_INVALIDATED);
    stream.frontier = {stream.capture->graph->add({type, std::move(work), stream.frontier})};
    return;
  }
  if (type == NodeType::Kernel && !stream.context->isHeld)
    work = [launch = std::move(work)] {
      now() += gpu().hostLaunchNanos;
      launch();
    };
  stream.context->isHeld |= type == NodeType::Host;
  stream.context->enqueue(std::move(work));
}

void forbidCapture(const Stream &stream) {
  forbidImplicitCapture(stream);
  if (stream.capture)
    stream.capture->ruin(error::STREAM_CAPTURE_UNSUPPORTED);
}

void forbidCapturesIn(const Context &context) {
  if (Capture *capture = findCapture([&](const Stream &any) { return any.context == &context; }))
    capture->ruin(error::STREAM_CAPTURE_UNSUPPORTED);
}

void checkUnsafeCall() {
  Capture *capture = findCapture([](const Stream &stream) {
    const CaptureMode mode = stream.capture->mode;
    if (stream.capture->thread == std::this_thread::get_id())
      return mode != CaptureMode::Relaxed && threadsMode != CaptureMode::Relaxed;
    return mode == CaptureMode::Global && threadsMode == CaptureMode::Global;
  });
  if (capture)
    capture->ruin(error::STREAM_CAPTURE_UNSUPPORTED);
}

extern "C" {

Result cuStreamCreate(Handle *stream, unsigned flags) {
  return createStream(__func__, stream, flags);
}

Result cuStreamCreateWithPriority(Handle *stream, unsigned flags, int) {
  return createStream(__func__, stream, flags);
}

Result cuStreamDestroy_v2(Handle stream) {
  return attempt(__func__, [&] { Handles<Stream>::remove(stream); });
}

Result cuStreamSynchronize(Handle stream) { return synchronizeStream(__func__, stream); }
Result cuStreamQuery(Handle stream) { return synchronizeStream(__func__, stream); }

Result cuStreamGetCtx(Handle stream, Handle *context) {
  return attempt(__func__, [&] { *context = streamAt(stream).context; });
}

Result cuStreamGetCtx_v2(Handle stream, Handle *context, Handle *greenContext) {
  if (greenContext)
    *greenContext = nullptr;
  return cuStreamGetCtx(stream, context);
}

Result cuLaunchHostFunc(Handle stream, CudaHostFunction function, void *data) {
  return attempt(__func__, [&] {
    require(function);
    submit(streamAt(stream), NodeType::Host, [=] {
      gpu().log.emplace_back("host");
      function(data);
    });
  });
}

Result cuThreadExchangeStreamCaptureMode(int *mode) {
  return attempt(__func__,
                 [&] { *mode = static_cast<int>(std::exchange(threadsMode, modeOf(*mode))); });
}

Result cuStreamBeginCapture_v2(Handle handle, int mode) {
  return attempt(__func__, [&] {
    static std::uint64_t lastId = 0;
    Stream &stream = streamAt(handle);
    require(!stream.isLegacy, error::STREAM_CAPTURE_UNSUPPORTED);
    require(!stream.capture, error::ILLEGAL_STATE);
    stream.capture = std::make_shared<Capture>(Capture{
        ++lastId, modeOf(mode), std::this_thread::get_id(), &stream, std::make_shared<Graph>()});
  });
}

Result cuStreamEndCapture(Handle handle, Handle *graph) {
  return attempt(__func__, [&] {
    *graph = nullptr;
    const Stream &stream = streamAt(handle);
    const std::shared_ptr<Capture> capture = stream.capture;
    require(capture != nullptr, error::ILLEGAL_STATE);
    require(capture->origin == &stream, error::STREAM_CAPTURE_UNMATCHED);
    require(capture->mode == CaptureMode::Relaxed || capture->thread == std::this_thread::get_id(),
            error::STREAM_CAPTURE_WRONG_THREAD);
    const bool joined = isJoined(stream);
    capture->hasEnded = true;
    for (const auto &[any, member] : Handles<Stream>::all())
      if (member->capture == capture) {
        member->capture = nullptr;
        member->frontier.clear();
      }
    require(!capture->isRuined, error::STREAM_CAPTURE_INVALIDATED);
    require(joined, error::STREAM_CAPTURE_UNJOINED);
    *graph = Handles<Graph>::add(capture->graph);
  });
}

Result cuStreamIsCapturing(Handle stream, int *status) {
  return attempt(__func__, [&] { *status = statusOf(streamToAskAbout(stream)); });
}

Result cuStreamGetCaptureInfo_v2(Handle handle, int *status, std::uint64_t *id, Handle *graph,
                                 const Handle **dependencies, std::size_t *count) {
  return attempt(__func__, [&] {
    const Stream &stream = streamToAskAbout(handle);
    *status = statusOf(stream);
    if (!stream.capture)
      return;
    thread_local std::vector<Handle> frontier;
    frontier.clear();
    for (const Node *node : stream.frontier)
      frontier.push_back(const_cast<Node *>(node));
    if (id)
      *id = stream.capture->id;
    if (graph)
      *graph = Handles<Graph>::add(stream.capture->graph);
    if (dependencies)
      *dependencies = frontier.data();
    if (count)
      *count = frontier.size();
  });
}

Result cuStreamGetCaptureInfo_v3(Handle stream, int *status, std::uint64_t *id, Handle *graph,
                                 const Handle **dependencies, const void **edges,
                                 std::size_t *count) {
  thread_local std::vector<std::uint64_t> plainEdges; // CUgraphEdgeData, which is 0 by default.
  std::size_t length = 0;
  const Result result = cuStreamGetCaptureInfo_v2(stream, status, id, graph, dependencies, &length);
  plainEdges.assign(length, 0);
  if (edges)
    *edges = plainEdges.data();
  if (count)
    *count = length;
  return result;
}

} // extern "C"
} // namespace lowtune::fake

// The fake driver's events, outside a capture and within one.
#include "tests/cuda/fake/Streams.h"

namespace lowtune::fake {
namespace {

constexpr unsigned disableTiming = 2, external = 1;

struct Event {
  Context *context = nullptr;
  bool isTimed = true;
  bool isRecorded = false;                    ///< Outside a capture.
  std::uint64_t nanos = 0;                    ///< 0 until the GPU has got that far.
  std::shared_ptr<Capture> capture = nullptr; ///< Where it was last recorded, and after what.
  Nodes frontier = {};
};

void record(Handle handle, Stream &stream, unsigned flags) {
  const std::shared_ptr<Event> event = Handles<Event>::find(handle);
  require(event->context == stream.context, error::INVALID_HANDLE);
  require(flags <= external);
  require(flags != external || stream.capture, error::ILLEGAL_STATE);
  if (stream.capture && flags != external) {
    require(!stream.capture->isRuined, error::STREAM_CAPTURE_INVALIDATED);
    event->capture = stream.capture;
    event->frontier = stream.frontier;
    return;
  }
  if (!stream.capture)
    *event = {event->context, event->isTimed, true};
  submit(stream, NodeType::RecordEvent, [event] {
    *event = {event->context, event->isTimed, true, now()};
    gpu().log.emplace_back("event");
  });
}

/// The stream joins the event's capture.
void waitInCapture(Stream &stream, const Event &event) {
  require(!event.capture->hasEnded, error::CAPTURED_EVENT);
  if (stream.isLegacy)
    event.capture->ruin(error::STREAM_CAPTURE_IMPLICIT);
  if (stream.capture && stream.capture != event.capture)
    stream.capture->ruin(error::STREAM_CAPTURE_MERGE);
  stream.capture = event.capture;
  stream.frontier.insert(event.frontier.begin(), event.frontier.end());
}

void wait(Stream &stream, const Event &event, unsigned flags) {
  require(flags <= external);
  require(flags != external || stream.capture, error::ILLEGAL_STATE);
  if (event.capture && flags != external)
    return waitInCapture(stream, event);
  if (stream.capture && flags != external) {
    if (event.isRecorded)
      stream.capture->ruin(error::STREAM_CAPTURE_ISOLATION);
    return;
  }
  if (event.context != stream.context && !stream.capture)
    event.context->synchronize();
  submit(stream, NodeType::WaitForEvent, [] { gpu().log.emplace_back("wait"); });
}

const Event &uncaptured(Handle handle) {
  const Event &event = *Handles<Event>::find(handle);
  if (event.capture)
    event.capture->ruin(error::CAPTURED_EVENT);
  return event;
}

Result synchronizeEvent(const char *symbol, Handle handle) {
  return attempt(symbol, [&] {
    const Event &event = uncaptured(handle);
    checkUnsafeCall();
    event.context->synchronize();
  });
}

Result elapsed(const char *symbol, float *millis, Handle first, Handle second) {
  return attempt(symbol, [&] {
    const Event &start = uncaptured(first), &end = uncaptured(second);
    require(start.context->sticky == CudaSuccess, start.context->sticky);
    require(start.isTimed && end.isTimed && start.isRecorded && end.isRecorded,
            error::INVALID_HANDLE);
    require(start.nanos != 0 && end.nanos != 0, error::NOT_READY);
    *millis = static_cast<std::int64_t>(end.nanos - start.nanos) / 1e6;
  });
}

} // namespace

extern "C" {

Result cuEventCreate(Handle *event, unsigned flags) {
  return inContext(__func__, [&](Context &context) {
    *event =
        Handles<Event>::add(std::make_shared<Event>(Event{&context, !(flags & disableTiming)}));
  });
}

Result cuEventDestroy_v2(Handle event) {
  return attempt(__func__, [&] { Handles<Event>::remove(event); });
}

Result cuEventRecord(Handle event, Handle stream) {
  return attempt(__func__, [&] { record(event, streamAt(stream), 0); });
}

Result cuEventRecordWithFlags(Handle event, Handle stream, unsigned flags) {
  return attempt(__func__, [&] { record(event, streamAt(stream), flags); });
}

Result cuStreamWaitEvent(Handle stream, Handle event, unsigned flags) {
  return attempt(__func__, [&] { wait(streamAt(stream), *Handles<Event>::find(event), flags); });
}

Result cuEventSynchronize(Handle event) { return synchronizeEvent(__func__, event); }
Result cuEventQuery(Handle event) { return synchronizeEvent(__func__, event); }

Result cuEventElapsedTime(float *millis, Handle start, Handle end) {
  return elapsed(__func__, millis, start, end);
}

Result cuEventElapsedTime_v2(float *millis, Handle start, Handle end) {
  return elapsed(__func__, millis, start, end);
}

} // extern "C"
} // namespace lowtune::fake

// A child process that answers requests, so that a crash or a hang costs one request.
//
// A request is an aggregate with a member type `Reply`.
#pragma once

#include "lowtune/values/Settings.h"
#include "measure/Wire.h"

#include <chrono>
#include <functional>
#include <map>
#include <span>
#include <typeinfo>

namespace lowtune {

using Clock = std::chrono::steady_clock;
inline constexpr Seconds noLimit{1e9};

inline double secondsSince(Clock::time_point start) {
  return Seconds(Clock::now() - start).count();
}

/// The reply of a request that has nothing to say.
struct Done {};

/// A signal from outside ended the worker, as when the machine runs out of memory.
struct WorkerKilled : VariantFailure {
  explicit WorkerKilled(const std::string &reason) : VariantFailure(FailureKind::Crash, reason) {}
};

/// Another program may be the cause of a kill, so a request takes the blame only for the second.
template <typename Attempt>
auto againIfKilled(const Attempt &attempt) {
  try {
    return attempt();
  } catch (const WorkerKilled &) {
    return attempt();
  }
}

struct WorkerProgram {
  std::string path;
  int library = -1; ///< An open file, whose path is the program's one argument.
};
/// Call it once, before any worker starts.
void useWorkerProgram(WorkerProgram program);

/// The parent's end. The process is started on demand, and dies with the thread that started it.
class Worker {
public:
  Worker() = default;
  Worker(const Worker &) = delete;
  Worker &operator=(const Worker &) = delete;
  ~Worker() { stop(); }

  /// Starts a process where there is none, or where the last has died or grown. Says whether it
  /// did, in which case whatever earlier requests left in the process is gone.
  bool refresh();
  void stop();
  /// Whether a request is under way.
  bool isBusy() const { return busy; }

  /// Needs a process: see refresh.
  template <typename Request>
  void send(const Request &request, Seconds limit) {
    sendBytes(wire::encode(std::string(typeid(Request).name()), request), limit);
  }

  /// Throws what the handler threw; VariantFailure, with the end of the process's output, where it
  /// died or passed its limit; and Cancelled.
  template <typename Request>
  typename Request::Reply receive() {
    const std::string bytes = receiveBytes();
    std::string_view payload = std::string_view(bytes).substr(1);
    return wire::take<typename Request::Reply>(payload);
  }

  template <typename Request>
  typename Request::Reply call(const Request &request, Seconds limit = noLimit) {
    if (pid == 0)
      refresh();
    send(request, limit);
    return receive<Request>();
  }

  /// One of the workers, all with a request under way, whose receive will not wait.
  static Worker &waitForAny(std::span<Worker *const> workers);

private:
  void start();
  bool isOverdue();
  bool goesOn();
  void sendBytes(const std::string &bytes, Seconds limit);
  std::string receiveBytes();
  std::string takeOutput() const;
  std::int64_t residentBytes() const;
  int killAndReap();
  [[noreturn]] void fail(FailureKind kind);

  int pid = 0, channel = -1, output = -1;
  bool busy = false;
  Clock::time_point lastLook;
  Seconds allowed{}, left{};
  std::int64_t firstResidentBytes = 0;
};

/// The child's end.
class Server {
public:
  template <typename Request, typename Handler>
  void on(const Handler &handler) {
    handlers[typeid(Request).name()] = [handler](std::string message, std::size_t start,
                                                 std::string &out) {
      std::string_view payload = std::string_view(message).substr(start);
      auto request = wire::take<Request>(payload);
      std::string().swap(message); // It may be as large as all the weights of a model.
      wire::put<typename Request::Reply>(out, handler(std::move(request)));
    };
  }

  /// Answers requests until the parent has gone, and gives the exit status.
  int serve();

private:
  std::string answer(std::string message);

  std::map<std::string, std::function<void(std::string, std::size_t, std::string &)>> handlers;
};

} // namespace lowtune

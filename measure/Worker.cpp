#include "measure/Worker.h"

#include "core/Call.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Errno.h"
#include "llvm/Support/ErrorHandling.h"

#include <array>
#include <csignal>
#include <fcntl.h>
#include <fstream>
#include <poll.h>
#include <spawn.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

namespace lowtune {
namespace {

using llvm::sys::RetryAfterSignal;

constexpr int childChannel = 3, childLibrary = 4, tickMillis = 100;
constexpr std::int64_t growthLimit = 256 << 20;

/// The first byte of a reply.
enum class Outcome : std::uint8_t { Reply, VariantFailure, InputError, OtherError };

/// Says whether to go on with a message. Only the parent's end of a channel ever times out.
using Patience = llvm::function_ref<bool()>;

/// `step` moves some of the bytes from an offset on.
bool moveAll(std::size_t size, Patience goOn, llvm::function_ref<ssize_t(std::size_t)> step) {
  for (std::size_t done = 0; done < size;) {
    const ssize_t count = step(done);
    if (count > 0)
      done += count;
    else if (count == 0 || (errno != EAGAIN && errno != EINTR) || !goOn())
      return false;
  }
  return true;
}

bool writeMessage(int socket, const std::string &message, Patience goOn) {
  auto write = [&](const void *data, std::size_t size) {
    return moveAll(size, goOn, [&](std::size_t done) {
      return send(socket, static_cast<const char *>(data) + done, size - done, MSG_NOSIGNAL);
    });
  };
  const std::size_t size = message.size();
  return write(&size, sizeof size) && write(message.data(), size);
}

std::optional<std::string> readMessage(int socket, Patience goOn) {
  auto fill = [&](void *data, std::size_t size) {
    return moveAll(size, goOn, [&](std::size_t done) {
      return read(socket, static_cast<char *>(data) + done, size - done);
    });
  };
  std::size_t size = 0;
  if (!fill(&size, sizeof size))
    return std::nullopt;
  std::string message(size, '\0');
  if (!fill(message.data(), size))
    return std::nullopt;
  return message;
}

WorkerProgram &workerProgram() {
  static WorkerProgram program;
  return program;
}

[[noreturn]] void cannotStart(int error) {
  throw std::system_error(error, std::generic_category(), "cannot start " + workerProgram().path);
}

/// What a worker writes while it does well. Each worker may have the same notice to give.
void passOn(llvm::StringRef said) {
  for (llvm::StringRef line : llvm::split(said, '\n')) {
    if (line.consume_front("note: "))
      noticeOnce(line.str());
    else if (!line.empty())
      note(line.str());
  }
}

} // namespace

void useWorkerProgram(WorkerProgram program) { workerProgram() = std::move(program); }

void Worker::start() {
  std::array<int, 2> ends{};
  if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0)
    cannotStart(errno);
  channel = ends[0];
  const timeval tick{0, tickMillis * 1000};
  for (const int direction : {SO_RCVTIMEO, SO_SNDTIMEO})
    setsockopt(channel, SOL_SOCKET, direction, &tick, sizeof tick);
  output = memfd_create("worker output", MFD_CLOEXEC);

  // Copies, out of the way of the child's descriptors, which a host may have left free.
  const WorkerProgram &program = workerProgram();
  std::array given{output, output, ends[1], program.library};
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  for (auto [descriptor, place] : llvm::zip_equal(
           given, std::array{STDOUT_FILENO, STDERR_FILENO, childChannel, childLibrary})) {
    descriptor = fcntl(descriptor, F_DUPFD_CLOEXEC, childLibrary + 1);
    posix_spawn_file_actions_adddup2(&actions, descriptor, place);
  }
  // A group of its own keeps the terminal's Ctrl-C away, and lets one kill reach its ptxas too.
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  // The host's thread may have blocked the signals that a worker relies on.
  sigset_t none;
  sigemptyset(&none);
  posix_spawnattr_setsigmask(&attributes, &none);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSID | POSIX_SPAWN_SETSIGMASK);
  const std::string libraryPath = concat("/proc/self/fd/", childLibrary);
  const std::array<const char *, 3> argv{program.path.c_str(), libraryPath.c_str(), nullptr};
  const int error = posix_spawn(&pid, argv[0], &actions, &attributes,
                                const_cast<char *const *>(argv.data()), environ);
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&actions);
  close(ends[1]);
  llvm::for_each(given, close);
  if (error != 0) {
    pid = 0;
    cannotStart(error);
  }
}

int Worker::killAndReap() {
  int status = 0;
  kill(-pid, SIGKILL);
  RetryAfterSignal(-1, waitpid, pid, &status, 0);
  pid = 0;
  return status;
}

void Worker::stop() {
  if (pid != 0)
    killAndReap();
  for (int *descriptor : {&channel, &output})
    if (*descriptor >= 0)
      close(std::exchange(*descriptor, -1));
  busy = false;
  firstResidentBytes = 0;
}

std::int64_t Worker::residentBytes() const {
  std::int64_t pages = 0, resident = 0;
  std::ifstream(concat("/proc/", pid, "/statm")) >> pages >> resident;
  return resident * getpagesize();
}

bool Worker::refresh() {
  if (pid != 0 && !busy) {
    pollfd hangUp{channel, POLLIN, 0};
    const std::int64_t resident = residentBytes();
    if (firstResidentBytes == 0)
      firstResidentBytes = resident;
    if (poll(&hangUp, 1, 0) == 0 && resident <= firstResidentBytes + growthLimit)
      return false;
  }
  stop();
  start();
  return true;
}

/// A long gap between two looks counts as a short one, so that a job that was suspended times
/// nothing out.
bool Worker::isOverdue() {
  constexpr Seconds longestGap{0.5};
  const Clock::time_point now = Clock::now();
  left -= std::min<Seconds>(now - std::exchange(lastLook, now), longestGap);
  return left.count() < 0;
}

bool Worker::goesOn() {
  throwIfCancelled();
  return !isOverdue();
}

void Worker::sendBytes(const std::string &bytes, Seconds limit) {
  throwIfCancelled();
  busy = true;
  lastLook = Clock::now();
  left = allowed = limit;
  // A process that is dead or stuck shows when its reply is read.
  if (writeMessage(channel, bytes, [&] { return goesOn(); }))
    left = limit;
}

Worker &Worker::waitForAny(std::span<Worker *const> workers) {
  std::vector<pollfd> channels;
  for (const Worker *worker : workers)
    channels.push_back({worker->channel, POLLIN, 0});
  for (;;) {
    poll(channels.data(), channels.size(), tickMillis);
    throwIfCancelled();
    for (std::size_t i = 0; i < workers.size(); ++i)
      if (channels[i].revents != 0 || workers[i]->isOverdue())
        return *workers[i];
  }
}

std::string Worker::takeOutput() const {
  constexpr off_t most = 64 << 10;
  const off_t end = lseek(output, 0, SEEK_END);
  std::string text(std::clamp<off_t>(end, 0, most), '\0');
  if (text.empty() || pread(output, text.data(), text.size(), end - text.size()) < 0 ||
      ftruncate(output, 0) != 0)
    return {};
  lseek(output, 0, SEEK_SET);
  return text;
}

void Worker::fail(FailureKind kind) {
  const int status = killAndReap();
  std::string reason = concat("exited with status ", WEXITSTATUS(status));
  if (kind == FailureKind::Timeout)
    reason = concat("did not finish within ", allowed.count(), " s");
  else if (WIFSIGNALED(status))
    reason = concat("died of signal ", WTERMSIG(status), " (", strsignal(WTERMSIG(status)), ")");
  const int signal = kind == FailureKind::Crash && WIFSIGNALED(status) ? WTERMSIG(status) : 0;
  if (signal == SIGKILL)
    reason += ", as when memory runs out";
  if (const std::string said = llvm::StringRef(takeOutput()).trim().take_back(2000).str();
      !said.empty())
    reason += ": " + said;
  stop();
  if (signal == SIGKILL || signal == SIGTERM || signal == SIGINT)
    throw WorkerKilled(reason);
  throw VariantFailure(kind, reason);
}

std::string Worker::receiveBytes() {
  waitForAny(std::array{this});
  pollfd ready{channel, POLLIN, 0};
  if (RetryAfterSignal(-1, poll, &ready, 1, 0) == 0)
    fail(FailureKind::Timeout);
  bool isInTime = true;
  std::optional<std::string> reply = readMessage(channel, [&] { return isInTime = goesOn(); });
  if (!reply)
    fail(isInTime ? FailureKind::Crash : FailureKind::Timeout);
  busy = false;
  const std::string said = takeOutput();

  std::string_view payload = *reply;
  const auto outcome = wire::take<Outcome>(payload);
  if (outcome == Outcome::Reply) {
    passOn(said);
    return std::move(*reply);
  }
  auto reason = wire::take<std::string>(payload);
  if (!said.empty())
    reason += "\n" + llvm::StringRef(said).trim().take_back(2000).str();
  if (outcome == Outcome::InputError)
    throw InputError(reason);
  if (outcome == Outcome::OtherError)
    throw std::runtime_error(reason);
  const auto kind = wire::take<FailureKind>(payload);
  if (kind == FailureKind::Crash || kind == FailureKind::Timeout)
    stop();
  throw VariantFailure(kind, reason);
}

std::string Server::answer(std::string message) {
  try {
    std::string_view payload = message;
    const auto &handler = handlers.at(wire::take<std::string>(payload));
    const std::size_t start = message.size() - payload.size();
    std::string reply = wire::encode(Outcome::Reply);
    handler(std::move(message), start, reply);
    return reply;
  } catch (const VariantFailure &failure) {
    return wire::encode(Outcome::VariantFailure, std::string(failure.what()), failure.kind);
  } catch (const InputError &error) {
    return wire::encode(Outcome::InputError, std::string(error.what()));
  } catch (const std::exception &error) {
    return wire::encode(Outcome::OtherError, std::string(error.what()));
  }
}

int Server::serve() {
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  prctl(PR_SET_NAME, "lowtune-worker");
  // The parent may have died before the first of those calls, leaving a request that never ends.
  if (pollfd parent{childChannel, 0, 0}; poll(&parent, 1, 0) != 0)
    return 1;
  for (const int descriptor : {childChannel, childLibrary})
    fcntl(descriptor, F_SETFD, FD_CLOEXEC);
  // A write past `ulimit -f` then fails as on a full disk. The host may ignore SIGCHLD.
  std::signal(SIGXFSZ, SIG_IGN);
  std::signal(SIGCHLD, SIG_DFL);
  const rlimit noCoreFiles{0, 0};
  setrlimit(RLIMIT_CORE, &noCoreFiles);
  // std::bad_alloc must not unwind through LLVM.
  llvm::install_out_of_memory_new_handler();
  auto always = [] { return true; };
  while (std::optional<std::string> request = readMessage(childChannel, always))
    writeMessage(childChannel, answer(std::move(*request)), always);
  return 0;
}

} // namespace lowtune

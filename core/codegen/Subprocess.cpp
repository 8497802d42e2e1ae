#include "core/codegen/Subprocess.h"

#include "llvm/Support/Errno.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Program.h"

#include <csignal>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <thread>
#include <unistd.h>

namespace lowtune {

MemoryFile::MemoryFile(std::string_view contents) : descriptor(memfd_create("lowtune", 0)) {
  if (descriptor < 0)
    throw std::system_error(errno, std::generic_category(), "cannot create a file in memory");
  if (write(descriptor, contents.data(), contents.size()) != std::ssize(contents)) {
    close(descriptor);
    throw std::runtime_error("cannot fill a file in memory");
  }
}

MemoryFile::~MemoryFile() { close(descriptor); }

std::string MemoryFile::path() const { return "/proc/self/fd/" + std::to_string(descriptor); }

std::string MemoryFile::read() const {
  const auto buffer = llvm::MemoryBuffer::getFile(path());
  if (!buffer)
    throw std::system_error(buffer.getError(), "cannot read " + path());
  return (*buffer)->getBuffer().str();
}

namespace {

/// A worker is killed when its parent ends. While this lives, it takes its children along.
class SharedFate {
public:
  SharedFate() {
    if (getsid(0) == getpid())
      prctl(PR_GET_PDEATHSIG, &usual);
    if (usual == 0)
      return;
    std::signal(SIGHUP, [](int) { kill(0, SIGKILL); });
    prctl(PR_SET_PDEATHSIG, SIGHUP);
  }
  SharedFate(const SharedFate &) = delete;
  ~SharedFate() {
    if (usual != 0)
      prctl(PR_SET_PDEATHSIG, usual);
  }

private:
  int usual = 0;
};

/// This polls, since the deadline of llvm::sys::Wait is an alarm, which would reach into a program
/// that hosts the library.
Finished awaitEnd(pid_t child, unsigned seconds) {
  using namespace std::chrono;
  const auto deadline = steady_clock::now() + duration<unsigned>(seconds);
  int status = 0;
  while (waitpid(child, &status, WNOHANG) == 0) {
    if (steady_clock::now() > deadline) {
      kill(child, SIGKILL);
      llvm::sys::RetryAfterSignal(-1, waitpid, child, nullptr, 0);
      return {Finished::How::TimedOut, "timed out"};
    }
    std::this_thread::sleep_for(milliseconds(1));
  }
  if (WIFSIGNALED(status))
    return {Finished::How::Died, strsignal(WTERMSIG(status))};
  return {WEXITSTATUS(status) == 0 ? Finished::How::Succeeded : Finished::How::Failed, ""};
}

} // namespace

Finished runProgram(const std::vector<std::string> &command, unsigned deadlineSeconds) {
  const SharedFate fate;
  const MemoryFile log;
  const std::string logPath = log.path();
  const std::vector<llvm::StringRef> arguments(command.begin(), command.end());
  std::string problem;
  bool hasFailed = false;
  const llvm::sys::ProcessInfo child =
      llvm::sys::ExecuteNoWait(command.front(), arguments, std::nullopt, {"", logPath, logPath},
                               /*MemoryLimit=*/0, &problem, &hasFailed);
  Finished finished = hasFailed ? Finished{Finished::How::NotStarted, problem}
                                : awaitEnd(child.Pid, deadlineSeconds);
  finished.output = llvm::StringRef(log.read() + finished.output).trim().str();
  return finished;
}

} // namespace lowtune

#include "measure/CardLock.h"

#include "core/Call.h"

#include <sys/socket.h>
#include <sys/un.h>
#include <system_error>
#include <thread>
#include <unistd.h>

namespace lowtune {

CardLock::Name::Name() : socket(::socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0)) {
  if (socket < 0)
    throw std::system_error(errno, std::generic_category(), "cannot make a lock for the GPU");
}

CardLock::Name::~Name() { close(socket); }

void CardLock::Name::take(const std::string &name, const std::string &busId) const {
  constexpr int triesBeforeNotice = 30'000;
  sockaddr_un address{.sun_family = AF_UNIX, .sun_path = {}};
  const std::size_t length = (name + busId).copy(address.sun_path + 1, sizeof address.sun_path - 1);
  for (std::int64_t tries = 1; bind(socket, reinterpret_cast<const sockaddr *>(&address),
                                    offsetof(sockaddr_un, sun_path) + 1 + length) != 0;
       ++tries) {
    if (errno != EADDRINUSE)
      throw std::system_error(errno, std::generic_category(), "cannot lock the GPU " + busId);
    throwIfCancelled();
    if (tries == triesBeforeNotice)
      note("waiting for the GPU " + busId + ", which another lowtune is using");
    std::this_thread::sleep_for(std::chrono::milliseconds(1));
  }
}

CardLock::CardLock(const std::string &busId) {
  // One who has just let go of the card cannot take it back past whoever holds the turn.
  const Name turn;
  turn.take("lowtune-gpu-turn-", busId);
  card.take("lowtune-gpu-", busId);
}

} // namespace lowtune

// Keeps lowtune processes from using one GPU at the same time.
#pragma once

#include <string>

namespace lowtune {

/// Holds a card for as long as it lives. Those who wait take turns with the holder.
///
/// The lock is a name in Linux's abstract socket namespace, on which nothing listens. Unlike a
/// file, it is the same for every user and for jobs with a /tmp of their own, and a kill leaves
/// nothing.
class CardLock {
public:
  /// Throws Cancelled and OutOfTime.
  explicit CardLock(const std::string &busId);

private:
  class Name {
  public:
    Name();
    Name(const Name &) = delete;
    Name &operator=(const Name &) = delete;
    ~Name();

    void take(const std::string &name, const std::string &busId) const;

  private:
    int socket;
  };

  Name card;
};

} // namespace lowtune

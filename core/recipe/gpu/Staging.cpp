// Lets kernels work on a buffer itself, where the host code stages it in an allocation of the GPU.
//
//   d = gpu.alloc
//   gpu.memcpy d, x
//   launch k(d)         ->    launch k(x)
//   gpu.memcpy x, d
//
// The one buffer that is left holds whichever of the two was written last. That is the same program
// only if nothing uses the other until a transfer has brought it up to date. So a missing transfer
// still gives a wrong result.
#include "core/recipe/gpu/PtxEntry.h"
#include "core/recipe/gpu/Trace.h"

#include <algorithm>
#include <map>

namespace lowtune::offload {
namespace {

/// A temporary, all of which is copied to or from `home`.
struct Stage {
  int temporary = 0;
  Address home;
};

class StagingRemover {
public:
  StagingRemover(Trace &trace, std::span<const Module> images, std::size_t argumentCount)
      : trace(trace), images(images), argumentCount(argumentCount) {}

  void run() {
    // Removed launches lie at or after the first transfer of their temporary.
    for (std::size_t i = 0; i < trace.launches.size();)
      if (const std::optional<Transfer> transfer = trace.launches[i].transfer;
          !transfer || !(tryToMerge(transfer->to, transfer->from, transfer->bytes) ||
                         tryToMerge(transfer->from, transfer->to, transfer->bytes)))
        ++i;
  }

private:
  struct Access {
    bool isUsed = false, isWritten = false;
  };

  bool tryToMerge(Address staged, Address home, std::int64_t bytes) {
    const Buffer &buffer = trace.buffers[staged.buffer];
    if (buffer.role != BufferRole::Temporary || staged.offset != 0 || buffer.bytes() != bytes ||
        staged.buffer == home.buffer || home.offset % bufferAlignment != 0 || home.offset < 0 ||
        home.offset + bytes > trace.buffers[home.buffer].bytes() ||
        !tried.emplace(staged.buffer, home.buffer).second)
      return false;
    const Stage stage{staged.buffer, home};
    if (!canMerge(stage))
      return false;
    merge(stage);
    return true;
  }

  bool isUpdate(const TracedLaunch &launch, const Stage &stage, bool isUpload) const {
    if (!launch.transfer)
      return false;
    const auto &[to, from, bytes] = *launch.transfer;
    const Address staged = isUpload ? to : from, home = isUpload ? from : to;
    return staged.buffer == stage.temporary && bytes == trace.buffers[staged.buffer].bytes() &&
           staged.offset == 0 && home.buffer == stage.home.buffer &&
           home.offset == stage.home.offset;
  }

  bool canMerge(const Stage &stage) {
    const Buffer &buffer = trace.buffers[stage.home.buffer];
    bool stagedIsNewer = false;
    bool homeIsNewer = buffer.data || std::cmp_less(stage.home.buffer, argumentCount);
    for (const TracedLaunch &launch : trace.launches) {
      const bool isUpload = isUpdate(launch, stage, true);
      if (isUpload || isUpdate(launch, stage, false)) {
        if (isUpload ? stagedIsNewer : homeIsNewer)
          return false;
        stagedIsNewer = homeIsNewer = false;
        continue;
      }
      const Access staged = accessOf(launch, stage.temporary);
      const Access home = accessOf(launch, stage.home.buffer);
      stagedIsNewer |= staged.isWritten;
      homeIsNewer |= home.isWritten;
      if ((staged.isUsed && homeIsNewer) || (home.isUsed && stagedIsNewer))
        return false;
    }
    return !stagedIsNewer || buffer.role == BufferRole::Temporary;
  }

  void merge(const Stage &stage) {
    std::erase_if(trace.launches, [&](const TracedLaunch &launch) {
      return isUpdate(launch, stage, true) || isUpdate(launch, stage, false);
    });
    const auto redirect = [&](Address *address) {
      if (address && address->buffer == stage.temporary)
        *address = {stage.home.buffer, stage.home.offset + address->offset};
    };
    for (TracedLaunch &launch : trace.launches) {
      for (Argument &argument : launch.arguments)
        redirect(addressIn(argument));
      if (launch.transfer) {
        redirect(&launch.transfer->to);
        redirect(&launch.transfer->from);
      }
    }
  }

  Access accessOf(const TracedLaunch &launch, int buffer) {
    Access access;
    for (int i = 0; i < std::ssize(launch.arguments); ++i) {
      const Address *address = addressIn(launch.arguments[i]);
      if (!address || address->buffer != buffer)
        continue;
      access.isUsed = true;
      access.isWritten |= launch.transfer ? launch.transfer->to.buffer == buffer
                                          : std::holds_alternative<Address>(launch.arguments[i]) &&
                                                mayWrite(launch.kernel, i);
    }
    return access;
  }

  /// Whatever is no PTX yet, or is a cubin, may write all that it gets.
  bool mayWrite(const KernelId &kernel, int parameter) {
    const auto [answer, isNew] = writes.try_emplace({kernel, parameter}, true);
    if (isNew && kernel.image < std::ssize(images))
      for (const PtxEntry &entry : entriesIn(images[kernel.image].ptx))
        if (entry.name == kernel.name && parameter < std::ssize(entry.parameters))
          answer->second = mayWriteThrough(entry, parameter);
    return answer->second;
  }

  Trace &trace;
  std::span<const Module> images;
  std::size_t argumentCount;
  std::set<std::pair<int, int>> tried;
  std::map<std::pair<KernelId, int>, bool> writes;
};

} // namespace

void removeStaging(Trace &trace, std::span<const Module> images, std::size_t argumentCount) {
  if (!trace.hasHiddenUses)
    StagingRemover(trace, images, argumentCount).run();
}

} // namespace lowtune::offload

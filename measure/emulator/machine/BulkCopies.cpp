#include "measure/emulator/machine/BulkCopies.h"

#include "core/Error.h"
#include "measure/emulator/TensorMaps.h"

#include <algorithm>
#include <cstring>

namespace lowtune::emulator {
namespace {

constexpr std::uint32_t boxAlignment = 128;

void requireMultiple(const char *what, std::int64_t value, std::int64_t unit) {
  if (value % unit != 0)
    throw Fault(concat("misaligned: ", what, " is ", value, ", but must be a multiple of ", unit));
}

std::int64_t offsetInWindow(Address address) {
  return static_cast<std::int64_t>(address - addressOfWindow(windowOf(address)));
}

EncodedTensorMap readMap(Memory &memory, int thread, Address address) {
  EncodedTensorMap map;
  const Region &region = memory.checkRange({.bytes = sizeof map}, thread, address);
  if (region.space != Space::Global && region.space != Space::Parameter)
    throw Fault("wrong state space: a tensor map lies in " + region.name);
  requireMultiple("a tensor map's offset", offsetInWindow(address), EncodedTensorMap::alignment);
  std::memcpy(&map, region.data + (address - region.start), sizeof map);
  if (map.mark != EncodedTensorMap::validMark)
    throw Fault(concat("no tensor map: cuTensorMapEncodeTiled did not make what is at ",
                       memory.describe(address)));
  return map;
}

/// Row `index` of a box, counted with the second dimension fastest. A store writes whole chunks,
/// even past the end of a row, as an H100 does.
BulkCopy::Row rowOf(const EncodedTensorMap &map, std::span<const std::int32_t> corner,
                    std::uint32_t index, bool stores) {
  const std::int64_t unit = stores ? chunkBytes / map.elementBytes : 1,
                     length = (map.sizes[0] + unit - 1) / unit * unit;
  const std::int64_t first = std::max(corner[0], 0),
                     end = std::min(std::int64_t{corner[0]} + map.box[0], length);
  Address address = map.address + first * map.elementBytes;
  for (std::size_t d = 1; d < corner.size(); index /= map.box[d++]) {
    const std::int64_t at = std::int64_t{corner[d]} + index % map.box[d];
    if (at < 0 || at >= map.sizes[d])
      return {};
    address += static_cast<Address>(at) * map.strides[d];
  }
  if (first >= end)
    return {};
  return {address, static_cast<std::uint32_t>((first - corner[0]) * map.elementBytes),
          static_cast<std::uint32_t>((end - first) * map.elementBytes)};
}

/// To nearest, with ties to even.
void roundToTf32(std::span<std::byte> bytes) {
  for (std::size_t at = 0; at < bytes.size(); at += sizeof(float)) {
    std::uint32_t bits = 0;
    std::memcpy(&bits, &bytes[at], sizeof bits);
    const bool isNan = (bits & 0x7fffffff) > 0x7f800000;
    bits = (isNan ? 0x7fffffff : bits + 0xfff + (bits >> 13 & 1)) & 0xffffe000;
    std::memcpy(&bytes[at], &bits, sizeof bits);
  }
}

std::byte *locateRow(Machine &machine, AccessKind kind, int thread, const BulkCopy::Row &row) {
  const Access access{.kind = kind, .space = Space::Global, .bytes = row.bytes};
  const Region &region = machine.memory.accessRange(access, thread, row.global);
  if (machine.traffic)
    machine.traffic->recordBulk(access, region, row.global);
  return region.data + (row.global - region.start);
}

void count(const Warp &warp, const BulkCopy &copy, Completion end, bool stores) {
  if (Traffic *traffic = warp.machine.traffic)
    traffic->recordCopy(warp.index(), end, copy.bytes(), stores);
}

} // namespace

BulkCopy copyOfBytes(Warp &warp, int lane, Address shared, Address global, std::uint32_t bytes) {
  warp.machine.clock.switchTo(warp.firstThread + lane);
  requireMultiple("a bulk copy's shared address", offsetInWindow(shared), chunkBytes);
  requireMultiple("a bulk copy's global offset", offsetInWindow(global), chunkBytes);
  requireMultiple("a bulk copy's size", bytes, chunkBytes);
  if (bytes > 0)
    warp.machine.memory.checkRange({.space = Space::Shared, .bytes = bytes},
                                   warp.firstThread + lane, shared);
  return {.shared = shared, .rowBytes = bytes, .rows = {{global, 0, bytes}}};
}

BulkCopy copyOfBox(Warp &warp, int lane, Address shared, Address map,
                   std::span<const std::int32_t> corner, bool stores) {
  Memory &memory = warp.machine.memory;
  const EncodedTensorMap tensor = readMap(memory, warp.firstThread + lane, map);
  if (corner.size() != tensor.rank)
    throw Fault(concat("wrong rank: a copy has ", corner.size(),
                       " coordinates, but its tensor map has ", +tensor.rank, " dimensions"));
  requireMultiple("a box's shared address", offsetInWindow(shared), boxAlignment);
  requireMultiple("a box's innermost coordinate, in bytes,",
                  std::int64_t{corner[0]} * tensor.elementBytes, chunkBytes);
  if (const std::int32_t least = std::ranges::min(corner); stores && least < 0)
    throw Fault(concat("out of bounds: stores a box at the negative coordinate ", least));
  BulkCopy copy{
      shared, tensor.box[0] * tensor.elementBytes, tensor.swizzleBytes, tensor.roundsToTf32, {}};
  std::uint64_t rows = 1;
  for (std::size_t d = 1; d < corner.size(); ++d)
    rows *= tensor.box[d];
  const auto bytes = static_cast<std::uint32_t>(std::min<std::uint64_t>(rows * copy.rowBytes, ~0U));
  memory.checkRange({.kind = stores ? AccessKind::Read : AccessKind::Write,
                     .space = Space::Shared,
                     .bytes = bytes},
                    warp.firstThread + lane, shared);
  copy.rows.reserve(rows);
  for (std::uint32_t index = 0; index < rows; ++index)
    copy.rows.push_back(rowOf(tensor, corner, index, stores));
  return copy;
}

void startBulkLoad(const BulkCopy &copy, const MbarrierUse &barrier) {
  Machine &machine = barrier.warp.machine;
  const int thread = barrier.warp.firstThread + firstLane(barrier.lanes);
  const Completion end = machine.mbarriers.presentPhase(barrier);
  Bytes line(copy.rowBytes);
  Address next = copy.shared;
  for (const BulkCopy::Row &row : copy.rows) {
    if (row.bytes < copy.rowBytes)
      std::ranges::fill(line, std::byte{0});
    if (row.bytes > 0)
      std::memcpy(&line[row.first], locateRow(machine, AccessKind::Read, thread, row), row.bytes);
    if (copy.roundsToTf32)
      roundToTf32(line);
    for (std::uint32_t at = 0; at < copy.rowBytes; at += chunkBytes, next += chunkBytes)
      std::memcpy(machine.memory.writeChunk(thread, swizzled(next, copy.swizzleBytes), end),
                  &line[at], chunkBytes);
  }
  machine.mbarriers.addCopy(barrier, copy.bytes());
  count(barrier.warp, copy, end, /*stores=*/false);
}

void BulkStores::start(Warp &warp, int lane, BulkCopy copy) {
  Memory &memory = warp.machine.memory;
  const int thread = warp.firstThread + lane;
  const AsyncRead read{.firstThread = thread,
                       .reader = bulkReader,
                       .end = memory.completions.add("a bulk store of thread", thread)};
  Address start = copy.shared;
  for (const BulkCopy::Row &row : copy.rows) {
    if (row.bytes > 0) {
      std::byte *target = locateRow(warp.machine, AccessKind::Write, thread, row);
      memory.markCopy(thread, row.global, row.bytes, /*isInFlight=*/true);
      for (std::uint32_t at = 0; at < row.bytes; at += chunkBytes) {
        const std::uint32_t bytes = std::min(row.bytes - at, chunkBytes);
        std::memcpy(target + at,
                    memory.readChunk(read, swizzled(start + at, copy.swizzleBytes), bytes), bytes);
      }
    }
    start += copy.rowBytes;
  }
  count(warp, copy, read.end, /*stores=*/true);
  Queue &queue = threads[thread];
  queue.reading.push_back({queue.committed, read.end, std::move(copy.rows)});
}

void BulkStores::commit(const Warp &warp, Mask lanes) {
  for (auto &[thread, queue] : threads)
    queue.committed += thread / warpSize == warp.index() && (lanes & maskOf(thread % warpSize));
}

void BulkStores::wait(Warp &warp, Mask lanes, std::uint64_t groupsLeft, bool onlyReads) {
  Memory &memory = warp.machine.memory;
  for (auto &[thread, queue] : threads) {
    if (thread / warpSize != warp.index() || !(lanes & maskOf(thread % warpSize)))
      continue;
    const auto hasDue = [&](const std::deque<Store> &stores) {
      return !stores.empty() && stores.front().group + groupsLeft < queue.committed;
    };
    for (; hasDue(queue.reading); queue.reading.pop_front()) {
      const Store &store = queue.writing.emplace_back(std::move(queue.reading.front()));
      memory.completions.see(store.reading, warp.firstThread, maskOf(thread % warpSize));
      if (Timeline *timeline = warp.machine.timeline())
        timeline->await(warp.index(), store.reading);
    }
    for (; !onlyReads && hasDue(queue.writing); queue.writing.pop_front())
      land(memory, thread, queue.writing.front());
  }
}

void BulkStores::land(Memory &memory, int thread, const Store &store) {
  for (const BulkCopy::Row &row : store.rows)
    if (row.bytes > 0)
      memory.markCopy(thread, row.global, row.bytes, /*isInFlight=*/false);
}

void BulkStores::endBlock(Machine &machine) {
  for (const auto &[thread, queue] : threads) {
    machine.clock.switchTo(thread);
    if (!queue.reading.empty())
      throw Fault("missing wait: the block exits while a bulk store of this thread may still read "
                  "its shared memory");
    for (const Store &store : queue.writing)
      land(machine.memory, thread, store);
  }
}

} // namespace lowtune::emulator

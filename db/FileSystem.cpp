#include "db/FileSystem.h"

#include <algorithm>
#include <array>
#include <cstdint>
#include <sys/vfs.h>

namespace lowtune {

bool isOnNetwork(const std::filesystem::path &file) {
  static constexpr auto kinds = std::to_array<std::uint32_t>({
      0x00006969, // NFS
      0x0000517b, // SMB
      0xff534d42, // CIFS
      0xfe534d42, // SMB2
      0x0bd00bd0, // Lustre
      0x47504653, // GPFS
      0x19830326, // BeeGFS
      0x00c36400, // Ceph
      0xaad7aaea, // PanFS
      0x18031977, // WekaFS
      0x5346414f, // OpenAFS
      0x6b414653, // kAFS
      0x01161970, // GFS2
      0x7461636f, // OCFS2
      0x01021997, // 9P
      0x65735546, // FUSE
  });
  struct statfs system{};
  return statfs(file.c_str(), &system) == 0 &&
         std::ranges::count(kinds, static_cast<std::uint32_t>(system.f_type)) > 0;
}

} // namespace lowtune

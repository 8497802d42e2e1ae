#include "db/StoredFiles.h"

#include "core/Call.h"
#include "db/Chunking.h"
#include "db/Query.h"

#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/BLAKE3.h"
#include "llvm/Support/Compression.h"
#include "llvm/Support/Error.h"

namespace lowtune {
namespace {

using namespace sql;
namespace zstd = llvm::compression::zstd;

struct Piece {
  std::string_view text;
  std::string hash;
};

using Packed = llvm::SmallVector<std::uint8_t, 0>;

Packed pack(const Piece &piece) {
  Packed packed;
  zstd::compress(llvm::arrayRefFromStringRef(piece.text), packed, zstd::BestSpeedCompression);
  return packed;
}

void storePiece(const SQLite::Database &db, const Piece &piece, const Packed &packed) {
  SQLite::Statement insert = query(db, R"(
      INSERT INTO files VALUES (?1, 0, ?2, ?3)
      ON CONFLICT DO UPDATE SET size = ?2, zstd = ?3 WHERE size != ?2 OR zstd != ?3)",
                                   piece.hash, std::ssize(piece.text));
  insert.bindNoCopy(3, packed.data(), static_cast<int>(packed.size()));
  insert.exec();
}

void storeList(const SQLite::Database &db, const std::string &hash, llvm::ArrayRef<Piece> pieces) {
  query(db, "DELETE FROM file_pieces WHERE hash = ?", hash).exec();
  std::int64_t start = 0;
  for (const Piece &piece : pieces) {
    // A `db prune` may have taken it meanwhile, since no list had it.
    if (queryId(db, "SELECT count(*) FROM files WHERE hash = ?", piece.hash) == 0)
      storePiece(db, piece, pack(piece));
    query(db, "INSERT INTO file_pieces VALUES (?, ?, ?)", hash, start, piece.hash).exec();
    start += std::ssize(piece.text);
  }
}

} // namespace

std::string hashOfFile(std::string_view contents) {
  return llvm::toHex(llvm::BLAKE3::hash<16>(llvm::arrayRefFromStringRef(contents)),
                     /*LowerCase=*/true);
}

std::string storeFile(std::string_view contents, const Transact &transact) {
  constexpr std::size_t piecesAtOnce = 256;
  const std::string hash = hashOfFile(contents);
  std::vector<Piece> pieces;
  for (const std::string_view text : cutIntoPieces(contents))
    pieces.push_back({text, hashOfFile(text)});
  for (llvm::ArrayRef<Piece> rest(pieces); !rest.empty();) {
    const llvm::ArrayRef<Piece> batch = rest.take_front(piecesAtOnce);
    rest = rest.drop_front(batch.size());
    throwIfCancelled();
    const auto packed = llvm::map_to_vector(batch, pack);
    transact([&](SQLite::Database &db) {
      for (const auto [piece, bytes] : llvm::zip_equal(batch, packed))
        storePiece(db, piece, bytes);
      if (!rest.empty())
        return;
      if (pieces.size() > 1)
        storeList(db, hash, pieces);
      dropDuplicateFiles(db);
    });
  }
  return hash;
}

std::optional<std::string> readStoredFile(const SQLite::Database &db, const std::string &hash) {
  constexpr std::int64_t largestRow = 1 << 30;
  std::string contents;
  auto append = [&](const std::string &whole) {
    SQLite::Statement row = query(
        db, "SELECT size, zstd FROM files WHERE hash = ? AND size BETWEEN 0 AND ? ORDER BY start",
        whole, largestRow);
    while (row.executeStep()) {
      const SQLite::Column packed = row.getColumn(1);
      const auto *bytes = static_cast<const std::uint8_t *>(packed.getBlob());
      llvm::SmallVector<std::uint8_t> piece;
      // Any damage shows in the hash.
      llvm::consumeError(zstd::decompress({bytes, static_cast<std::size_t>(packed.getBytes())},
                                          piece, row.getColumn(0).getInt64()));
      contents += llvm::toStringRef(piece);
    }
  };
  SQLite::Statement list =
      query(db, "SELECT piece FROM file_pieces WHERE hash = ? ORDER BY start", hash);
  while (list.executeStep())
    append(list.getColumn(0).getString());
  if (contents.empty())
    append(hash);
  const bool isWhole = hashOfFile(contents) == hash;
  return when(isWhole, std::move(contents));
}

bool isOmitted(const SQLite::Database &db, const std::string &hash) {
  return queryId(db, "SELECT count(*) FROM omitted_files WHERE hash = ?", hash) > 0;
}

void omitIfAbsent(const SQLite::Database &db, const std::string &hash) {
  query(db, R"(
      INSERT OR IGNORE INTO omitted_files SELECT ?1
      WHERE ?1 != '' AND ?1 NOT IN (SELECT hash FROM files) AND ?1 NOT IN (SELECT hash FROM file_pieces))",
        hash)
      .exec();
}

void dropDuplicateFiles(SQLite::Database &db) {
  db.exec(R"(
      DELETE FROM main.files WHERE hash IN (SELECT hash FROM main.file_pieces);
      DELETE FROM main.omitted_files
      WHERE hash IN (SELECT hash FROM main.files) OR hash IN (SELECT hash FROM main.file_pieces))");
}

} // namespace lowtune

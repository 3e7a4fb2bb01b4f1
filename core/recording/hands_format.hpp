#pragma once

#include "core/base/error.hpp"
#include "core/recording/details.hpp"

#include <SQLiteCpp/SQLiteCpp.h>

#include <filesystem>

/// What the reader and the writer of .hands files share. docs/formats.md describes the format.
namespace handscope::hands_format {

/// "HNDS".
inline constexpr int application_id = 0x484E4453;
/// The latest that we read. A file gets the earliest that holds its details, so that earlier releases open it too.
inline constexpr int version = 2;

inline constexpr const char* schema = R"(
CREATE TABLE details(id INTEGER PRIMARY KEY CHECK (id = 0), json TEXT NOT NULL);
CREATE TABLE chunks(id INTEGER PRIMARY KEY, start_ns INTEGER NOT NULL, end_ns INTEGER NOT NULL, data BLOB NOT NULL);
CREATE INDEX chunks_by_start ON chunks(start_ns);
)";

/// Long enough to outlast another program's commit.
inline constexpr int busy_timeout_ms = 10'000;

inline std::filesystem::path journal_of(std::filesystem::path path) {
    return path += "-journal";
}

inline Details load_details(SQLite::Database& database) {
    return details_from_json(database.execAndGet("SELECT json FROM details").getString());
}

inline void store_details(SQLite::Database& database, const Details& details) {
    SQLite::Statement store{database, "INSERT OR REPLACE INTO details VALUES (0, ?)"};
    store.bind(1, details_to_json(details));
    store.exec();
    database.exec(fmt::format("PRAGMA user_version = {}", has_inferences(details) ? 2 : 1));
}

} // namespace handscope::hands_format

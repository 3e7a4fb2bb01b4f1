#include "core/recording/hands_reader.hpp"

#include "core/recording/hands_file.hpp"

#include <sqlite3.h>

#include <algorithm>
#include <ranges>

namespace handscope {

namespace {

std::int64_t scalar(SQLite::Database& database, const char* query) {
    return database.execAndGet(query).getInt64();
}

bool is_a_time(Time time) {
    return time >= Time{} && to_seconds(time) <= longest_time_s;
}

std::shared_ptr<SQLite::Database> connect(const std::filesystem::path& path, int mode) {
    // The absolute path keeps a name such as "file:x.hands" from being taken for a URI.
    auto database = std::make_shared<SQLite::Database>(to_utf8(std::filesystem::absolute(path)), mode,
                                                       hands_format::busy_timeout_ms);
    // A recording may come from anyone, and must not bring SQL of its own.
    for (const int feature :
         {SQLITE_DBCONFIG_TRUSTED_SCHEMA, SQLITE_DBCONFIG_ENABLE_TRIGGER, SQLITE_DBCONFIG_ENABLE_VIEW}) {
        sqlite3_db_config(database->getHandle(), feature, 0, nullptr);
    }
    sqlite3_drop_modules(database->getHandle(), nullptr);
    sqlite3_limit(database->getHandle(), SQLITE_LIMIT_LENGTH, 64 << 20);
    return database;
}

} // namespace

HandsReader::HandsReader(std::shared_ptr<SQLite::Database> database, const std::string& name)
    : database_{std::move(database)} {
    check_format(name);
    read_details();
    find_end(name);
}

void HandsReader::check_format(const std::string& name) const {
    if (scalar(*database_, "PRAGMA application_id") != hands_format::application_id) {
        fail("{}: {}", name,
             scalar(*database_, "PRAGMA page_count") == 0 ? "the file is empty"
                                                          : "an SQLite database, but not a Handscope recording");
    }
    if (const auto version = scalar(*database_, "PRAGMA user_version"); version > hands_format::version) {
        fail("{}: format version {} is newer than this Handscope, which reads up to version {}; update Handscope", name,
             version, hands_format::version);
    }
}

void HandsReader::read_details() {
    try {
        details_ = details_from_json(database_->execAndGet("SELECT json FROM details").getString());
    } catch (const std::runtime_error& error) {
        details_.facts[std::string{lost_details_fact}] = error.what();
    }
}

std::optional<std::pair<Time, Time>> HandsReader::span_of(std::size_t chunk) const {
    SQLite::Statement row{*database_, "SELECT start_ns, end_ns FROM chunks WHERE id = ?"};
    row.bind(1, static_cast<std::int64_t>(chunk));
    if (row.tryExecuteStep() != SQLITE_ROW) {
        return std::nullopt;
    }
    const std::pair span{Time{row.getColumn(0).getInt64()}, Time{row.getColumn(1).getInt64()}};
    return is_a_time(span.first) && is_a_time(span.second) ? std::optional{span} : std::nullopt;
}

void HandsReader::find_end(const std::string& name) {
    // No row is as small as this, so a larger number is damage, and would take for ever to walk up to.
    const auto most =
        static_cast<std::size_t>(scalar(*database_, "PRAGMA page_count") * scalar(*database_, "PRAGMA page_size") / 16);
    SQLite::Statement last{*database_, "SELECT id FROM chunks WHERE id BETWEEN 0 AND ? ORDER BY id DESC LIMIT 1"};
    last.bind(1, static_cast<std::int64_t>(most));
    const int found = last.tryExecuteStep();
    if (found == SQLITE_DONE) {
        fail("{}: the recording has no frames", name);
    }
    if (found == SQLITE_ROW) {
        chunk_count_ = std::min(static_cast<std::size_t>(last.getColumn(0).getInt64()), most) + 1;
    } else {
        // The file was cut short. The first chunk that is missing stands for the rest, and is reported.
        chunk_count_ = 1 + *std::ranges::partition_point(std::views::iota(std::size_t{0}, most),
                                                         [&](std::size_t chunk) { return span_of(chunk).has_value(); });
    }
    for (std::size_t chunk = chunk_count_; chunk-- > 0;) {
        if (const auto span = span_of(chunk)) {
            end_ = span->second;
            return;
        }
    }
    fail("{}: the file is damaged, and none of its chunks can be read", name);
}

std::size_t HandsReader::chunk_at(Time time) const {
    const std::scoped_lock lock{mutex_};
    SQLite::Statement row{*database_,
                          "SELECT id FROM chunks WHERE start_ns <= ? ORDER BY start_ns DESC, id DESC LIMIT 1"};
    row.bind(1, std::int64_t{time.count()});
    const int found = row.tryExecuteStep();
    if (found == SQLITE_ROW || found == SQLITE_DONE) {
        return found == SQLITE_ROW ? std::min(static_cast<std::size_t>(row.getColumn(0).getInt64()), chunk_count_ - 1)
                                   : 0;
    }
    // The index is damaged, but the rows are in order of time too.
    const auto chunks = std::views::iota(std::size_t{1}, chunk_count_);
    return std::ranges::partition_point(chunks,
                                        [&](std::size_t chunk) {
                                            const auto span = span_of(chunk);
                                            return span && span->first <= time;
                                        }) -
           chunks.begin();
}

void HandsReader::read(std::size_t chunk, Chunk& frames) const try {
    const std::scoped_lock lock{mutex_};
    SQLite::Statement row{*database_, "SELECT start_ns, end_ns, data FROM chunks WHERE id = ?"};
    row.bind(1, static_cast<std::int64_t>(chunk));
    if (!row.executeStep()) {
        throw DamagedChunk{"it is missing"};
    }
    const SQLite::Column data = row.getColumn(2);
    const auto* bytes = static_cast<const std::byte*>(data.getBlob());
    codec_.decode({bytes, static_cast<std::size_t>(data.getBytes())}, frames);
    const Time first = frames.front().time;
    const Time last = frames.back().time;
    if (first.count() != row.getColumn(0).getInt64() || last.count() != row.getColumn(1).getInt64() ||
        !is_a_time(first) || !is_a_time(last) || !std::ranges::is_sorted(frames, {}, &Frame::time)) {
        throw DamagedChunk{"its times do not match its row"};
    }
} catch (const SQLite::Exception& error) {
    throw DamagedChunk{fmt::format("SQLite cannot read it ({})", error.what())};
}

std::shared_ptr<const Recording> open_hands_file(const std::filesystem::path& path) try {
    // Reading through a writable connection undoes a commit that a crash cut short. The one that we keep is not
    // writable, or it would take the journal of a new file of the same name for its own.
    if (std::error_code ignored; std::filesystem::exists(hands_format::journal_of(path), ignored)) {
        scalar(*connect(path, SQLite::OPEN_READWRITE), "PRAGMA user_version");
    }
    const auto database = connect(path, SQLite::OPEN_READONLY);
    // Only with writable_schema does SQLite open a file that was cut short.
    database->exec("PRAGMA writable_schema = ON; PRAGMA cell_size_check = ON");
    return std::make_shared<HandsReader>(database, to_utf8(path));
} catch (const SQLite::Exception& error) {
    // For the system's own reason. Not sooner: closing a file drops the locks that SQLite holds on it.
    open_input(path);
    fail("{}: {}: {}", to_utf8(path), error.getErrorCode() == SQLITE_NOTADB ? "not a .hands recording" : "cannot read",
         error.what());
}

void update_details(const std::filesystem::path& path, const Details& details) try {
    const auto database = connect(path, SQLite::OPEN_READWRITE);
    const Details stored = HandsReader{database, to_utf8(path)}.details();
    if (stored.facts != details.facts || stored.clock_offset != details.clock_offset) {
        fail("{}: the file has changed since it was opened, so it is left as it is", to_utf8(path));
    }
    hands_format::store_details(*database, details);
} catch (const SQLite::Exception& error) {
    fail("{}: cannot write: {}", to_utf8(path), error.what());
}

} // namespace handscope

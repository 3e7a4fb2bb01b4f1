#include "core/recording/hands_reader.hpp"

#include "core/base/paths.hpp"
#include "core/recording/hands_file.hpp"

#include <sqlite3.h>

#include <algorithm>
#include <random>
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
    auto database =
        std::make_shared<SQLite::Database>(to_utf8(absolute_path(path)), mode, hands_format::busy_timeout_ms);
    // A recording may come from anyone, and must not bring SQL of its own.
    for (const int feature :
         {SQLITE_DBCONFIG_TRUSTED_SCHEMA, SQLITE_DBCONFIG_ENABLE_TRIGGER, SQLITE_DBCONFIG_ENABLE_VIEW}) {
        sqlite3_db_config(database->getHandle(), feature, 0, nullptr);
    }
    sqlite3_drop_modules(database->getHandle(), nullptr);
    sqlite3_limit(database->getHandle(), SQLITE_LIMIT_LENGTH, 64 << 20);
    return database;
}

/// Reading through a writable connection undoes a commit that a crash cut short.
void undo_unfinished_commit(const std::filesystem::path& path) {
    scalar(*connect(path, SQLite::OPEN_READWRITE), "PRAGMA user_version");
}

/// A folder that only this user can enter, and that goes with its contents.
class TemporaryFolder {
public:
    TemporaryFolder() {
        if (!std::filesystem::create_directory(path_)) {
            fail("{}: it exists already", to_utf8(path_));
        }
        std::filesystem::permissions(path_, std::filesystem::perms::owner_all);
    }
    TemporaryFolder(const TemporaryFolder&) = delete;
    TemporaryFolder& operator=(const TemporaryFolder&) = delete;
    ~TemporaryFolder() { remove(); }

    const std::filesystem::path& path() const { return path_; }
    void remove() const {
        std::error_code still_open;
        std::filesystem::remove_all(path_, still_open);
    }

private:
    std::filesystem::path path_ =
        std::filesystem::temp_directory_path() / fmt::format("handscope-{:08x}", std::random_device{}());
};

/// For a killed recording that lies where nothing can be written.
std::shared_ptr<SQLite::Database> connect_to_mended_copy(const std::filesystem::path& path) try {
    struct Copy {
        TemporaryFolder folder;
        std::shared_ptr<SQLite::Database> database;
    };
    const auto copy = std::make_shared<Copy>();
    const std::filesystem::path file = copy->folder.path() / "copy.hands";
    for (const auto& [from, to] :
         {std::pair{path, file}, {hands_format::journal_of(path), hands_format::journal_of(file)}}) {
        std::filesystem::copy_file(from, to);
        std::filesystem::permissions(to, std::filesystem::perms::owner_write, std::filesystem::perm_options::add);
    }
    undo_unfinished_commit(file);
    copy->database = connect(file, SQLite::OPEN_READONLY);
    // Where an open file can lose its name, not even a kill leaves the copy behind.
    copy->folder.remove();
    return {copy, copy->database.get()};
} catch (const std::filesystem::filesystem_error& error) {
    fail("{}: the recording was cut short, and cannot be mended where it lies or in the temporary folder: {}",
         to_utf8(path), error.code().message());
}

/// The connection is not writable, or it would take the journal of a new file of the same name for its own.
std::shared_ptr<SQLite::Database> connect_to_read(const std::filesystem::path& path) {
    if (std::error_code ignored; std::filesystem::exists(hands_format::journal_of(path), ignored)) {
        try {
            undo_unfinished_commit(path);
        } catch (const SQLite::Exception& error) {
            constexpr std::array unwritable{SQLITE_READONLY, SQLITE_CANTOPEN, SQLITE_IOERR};
            if (!std::ranges::contains(unwritable, error.getErrorCode())) {
                throw;
            }
            return connect_to_mended_copy(path);
        }
    }
    return connect(path, SQLite::OPEN_READONLY);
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
        details_ = hands_format::load_details(*database_);
    } catch (const std::runtime_error& error) {
        details_.facts[key_of(Fact::lost_details)] = error.what();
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
    const auto later = std::ranges::partition_point(chunks, [&](std::size_t chunk) {
        const auto span = span_of(chunk);
        return span && span->first <= time;
    });
    return static_cast<std::size_t>(later - chunks.begin());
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
    const auto database = connect_to_read(path);
    // Only with writable_schema does SQLite open a file that was cut short.
    database->exec("PRAGMA writable_schema = ON; PRAGMA cell_size_check = ON");
    return std::make_shared<HandsReader>(database, to_utf8(path));
} catch (const SQLite::Exception& error) {
    // For the system's own reason. Not sooner: closing a file drops the locks that SQLite holds on it.
    open_input(path);
    fail("{}: {}: {}", to_utf8(path), error.getErrorCode() == SQLITE_NOTADB ? "not a .hands recording" : "cannot read",
         error.what());
}

Annotations update_annotations(const std::filesystem::path& path, const Details& before, const Annotations& after) try {
    const auto database = connect(path, SQLite::OPEN_READWRITE);
    SQLite::Transaction transaction{*database, SQLite::TransactionBehavior::IMMEDIATE};
    Details stored = HandsReader{database, to_utf8(path)}.details();
    if (stored.facts != before.facts || stored.clock_offset != before.clock_offset) {
        fail("{}: the file has changed since it was opened, so it is left as it is", to_utf8(path));
    }
    set_annotations(stored, merge_annotations(annotations_of(before), after, annotations_of(stored)));
    hands_format::store_details(*database, stored);
    transaction.commit();
    return annotations_of(stored);
} catch (const SQLite::Exception& error) {
    fail("{}: cannot write: {}", to_utf8(path), error.what());
}

} // namespace handscope

#include "core/base/paths.hpp"
#include "core/recording/chunk_writer.hpp"
#include "core/recording/hands_file.hpp"
#include "core/recording/hands_reader.hpp"

#include <sqlite3.h>

namespace handscope {

namespace {

class ChunkTable {
public:
    /// `name` is absolute, or empty for a nameless temporary file.
    explicit ChunkTable(const std::string& name) {
        connect(name, SQLite::OPEN_CREATE);
        // Nobody else sees the file yet, so there is nothing to roll back to.
        database_->exec(fmt::format("PRAGMA page_size = 16384; PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF; "
                                    "PRAGMA application_id = {}; PRAGMA user_version = 1; {}",
                                    hands_format::application_id, hands_format::schema));
    }

    void connect(const std::string& name, int create = 0) {
        database_ =
            std::make_shared<SQLite::Database>(name, SQLite::OPEN_READWRITE | create, hands_format::busy_timeout_ms);
    }

    /// A last small commit that syncs takes all that was written before to the disk with it.
    void sync_and_close() {
        database_->exec(
            fmt::format("PRAGMA synchronous = FULL; PRAGMA application_id = {}", hands_format::application_id));
        database_.reset();
    }

    /// In one transaction.
    void append(std::span<const Chunk> chunks, const Details* details) {
        SQLite::Transaction transaction{*database_, SQLite::TransactionBehavior::IMMEDIATE};
        SQLite::Statement insert{*database_, "INSERT INTO chunks VALUES (?, ?, ?, ?)"};
        std::int64_t id = next_id_;
        for (const Chunk& chunk : chunks) {
            const auto packed = codec_.encode(chunk);
            insert.bind(1, id++);
            insert.bind(2, std::int64_t{chunk.front().time.count()});
            insert.bind(3, std::int64_t{chunk.back().time.count()});
            insert.bindNoCopy(4, packed.data(), static_cast<int>(packed.size()));
            insert.exec();
            insert.reset();
        }
        if (details != nullptr) {
            store(*details);
        }
        transaction.commit();
        next_id_ = id;
        if (details != nullptr) {
            own_annotations_ = annotations_of(*details);
        }
    }

    const std::shared_ptr<SQLite::Database>& database() const { return database_; }

private:
    /// A window may have the growing file open, and have put markers of its own in it.
    void store(Details details) {
        if (own_annotations_) {
            const Annotations stored = annotations_of(hands_format::load_details(*database_));
            set_annotations(details, merge_annotations(*own_annotations_, annotations_of(details), stored));
        }
        hands_format::store_details(*database_, details);
    }

    std::shared_ptr<SQLite::Database> database_;
    /// As last written. Empty until there are details.
    std::optional<Annotations> own_annotations_;
    ChunkCodec codec_;
    std::int64_t next_id_ = 0;
};

std::string cause_of(const SQLite::Exception& error) {
    switch (error.getErrorCode()) {
    case SQLITE_FULL: return "the disk is full";
    case SQLITE_IOERR: return "the disk is full or failing, or the file has reached a size limit";
    default: return error.what();
    }
}

class HandsWriter final : public ChunkWriter {
public:
    HandsWriter(const std::filesystem::path& path, Overwrite overwrite, Appear appear)
        : path_{path}, appear_{appear}, file_{path, overwrite} {
        explain_failure([&] { table_.emplace(to_utf8(absolute_path(file_.partial_path()))); });
    }

    void write(std::span<const Chunk> chunks, const Details* details) override {
        explain_failure([&] {
            if (appear_ == Appear::at_once && !kept_ && !chunks.empty()) {
                table_->append(chunks.first(1), details);
                appear();
                kept_ = chunks.front().back().time;
                table_->connect(to_utf8(absolute_path(path_)));
                chunks = chunks.subspan(1);
            }
            try {
                append(chunks, details);
            } catch (const SQLite::Exception&) {
                if (!kept_) {
                    throw;
                }
                // Keep as much of the batch as there is room for.
                for (const Chunk& chunk : chunks) {
                    append({&chunk, 1}, nullptr);
                }
                append({}, details);
            }
        });
    }

    void finish() override {
        if (!kept_) {
            explain_failure([&] { appear(); });
        }
        table_.reset();
    }

private:
    void append(std::span<const Chunk> chunks, const Details* details) {
        table_->append(chunks, details);
        if (kept_ && !chunks.empty()) {
            kept_ = chunks.back().back().time;
        }
    }

    void appear() {
        table_->sync_and_close();
        // SQLite would undo an older file's unfinished commit in this one. A file that stays keeps its journal.
        file_.check_path();
        std::error_code none;
        std::filesystem::remove(hands_format::journal_of(path_), none);
        if (appear_ == Appear::at_once) {
            file_.commit_and_hold();
        } else {
            file_.commit();
        }
    }

    template <class Action>
    void explain_failure(Action action) {
        try {
            action();
        } catch (const SQLite::Exception& error) {
            fail("{}: cannot write: {}{}", to_utf8(path_), cause_of(error), what_is_kept(kept_));
        }
    }

    std::filesystem::path path_;
    Appear appear_;
    AtomicFile file_;
    std::optional<ChunkTable> table_;
    /// How much is safe in a file that has appeared.
    std::optional<Time> kept_;
};

class TemporaryWriter final : public ChunkWriter {
public:
    explicit TemporaryWriter(ChunkTable& table) : table_{table} {}

    void write(std::span<const Chunk> chunks, const Details* details) override {
        try {
            table_.append(chunks, details);
        } catch (const SQLite::Exception& error) {
            fail("cannot keep the recording in the temporary folder: {}", cause_of(error));
        }
    }
    void finish() override {}

private:
    ChunkTable& table_;
};

} // namespace

std::unique_ptr<ChunkWriter> make_hands_writer(const std::filesystem::path& path, Overwrite overwrite, Appear appear) {
    return std::make_unique<HandsWriter>(path, overwrite, appear);
}

std::shared_ptr<const Recording> store_temporarily(FrameReader& reader, const Progress& progress) {
    ChunkTable table{""};
    Recorder recorder{std::make_unique<TemporaryWriter>(table), {}};
    copy_frames(reader, recorder, progress);
    return std::make_shared<HandsReader>(table.database(), "the temporary file");
}

} // namespace handscope

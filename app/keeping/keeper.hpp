#pragma once

#include "app/keeping/work_copy.hpp"
#include "core/playback/work_owner.hpp"
#include "core/recording/annotations.hpp"

#include <future>
#include <list>

namespace handscope {

/// Copies unsaved work to disk as it is made, on a worker, so that it survives however the window ends.
class Keeper {
public:
    /// Work that no folder would take. It is only in memory.
    struct Stranded {
        KeptWork work;
        std::string cause;
        WorkContent content;

        std::string problem() const { return fmt::format("Your {} are kept nowhere: {}", work.description(), cause); }
    };

    /// Copies go into the first of the folders that takes them. What earlier windows left in any is offered.
    explicit Keeper(std::vector<std::filesystem::path> folders);

    /// Each replaces what was kept of the same owner, except markers and labels from before the take's start.
    void keep_annotations(const WorkOwner& owner, std::string title, Excerpt take);
    void keep_map(const WorkOwner& owner, KeptWork about, std::string map);

    /// The owner has no unsaved work, or none from that time on.
    void forget(const WorkOwner& owner, Time from = Time::min());
    /// These have reached a file of the user's.
    void note_saved(const WorkOwner& owner, const Excerpt& take);
    void note_saved(const WorkOwner& owner, std::string map);
    bool has_work_of(const WorkOwner& owner) const;

    /// Starts the next copy, and offers the work of owners that are gone.
    void poll();
    /// Tries again what has failed, and waits until all is copied or stranded.
    void flush();
    bool is_busy() const { return writing_ != nullptr; }

    /// What is on disk of this window's work, without what is on offer.
    std::vector<KeptWork> copies() const;
    const std::vector<KeptWork>& offers() const { return offers_; }
    /// Only from the list: the files stay as they are.
    void withdraw_offer(const std::filesystem::path& file);

    std::vector<Stranded> stranded() const;
    /// By its place in stranded().
    void drop_stranded(std::size_t index);

private:
    struct Piece {
        std::weak_ptr<const void> owner;
        WorkCopy copy;
        /// Its frames are let go once they are on disk.
        WorkContent content;
        bool needs_writing = false;
        bool is_forgotten = false;
        std::string failure;

        bool belongs_to(const WorkOwner& some) const { return !is_forgotten && owner.lock() == some.token; }
        bool is_stranded() const { return !is_forgotten && !failure.empty(); }
        /// Whether a take from that time on has room for all its markers and labels.
        bool lies_after(Time time) const;
    };

    void keep(const WorkOwner& owner, KeptWork about, WorkContent content);
    void finish_writing();

    std::vector<std::filesystem::path> folders_;
    std::vector<KeptWork> offers_;
    std::list<Piece> pieces_;
    /// For each model whose map was loaded from a file or saved to one, that file's text.
    std::map<std::weak_ptr<const void>, std::string, std::owner_less<>> saved_maps_;
    Piece* writing_ = nullptr;
    std::future<WorkCopy> written_;
};

} // namespace handscope

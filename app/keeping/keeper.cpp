#include "app/keeping/keeper.hpp"

#include <algorithm>
#include <ranges>

namespace handscope {

namespace {

Annotations annotations_in(const Excerpt& take, const TimeSpan& span) {
    return annotations_within(annotations_of(take.details), span.start, span.end);
}

} // namespace

bool Keeper::Piece::lies_after(Time time) const {
    const Annotations own = annotations_in(content.take, content.take.span);
    return annotations_within(own, time, Time::max()) == own;
}

Keeper::Keeper(std::vector<std::filesystem::path> folders)
    : folders_{std::move(folders)}, offers_{find_kept_work(folders_)} {}

void Keeper::keep(const WorkOwner& owner, KeptWork about, WorkContent content) {
    auto piece = std::ranges::find_if(
        pieces_, [&](const Piece& each) { return each.belongs_to(owner) && each.lies_after(content.take.span.start); });
    if (piece == pieces_.end()) {
        piece = pieces_.insert(piece, {.owner = owner.token, .copy = {std::move(about)}});
    } else if (!content.map.empty() && content.map == piece->content.map) {
        return;
    }
    piece->content = std::move(content);
    piece->needs_writing = true;
    poll();
}

void Keeper::keep_annotations(const WorkOwner& owner, std::string title, Excerpt take) {
    keep(owner, {.title = std::move(title)}, {.take = std::move(take)});
}

void Keeper::keep_map(const WorkOwner& owner, KeptWork about, std::string map) {
    if (const auto saved = saved_maps_.find(owner.token); saved != saved_maps_.end() && saved->second == map) {
        forget(owner);
    } else {
        keep(owner, std::move(about), {.map = std::move(map)});
    }
}

void Keeper::forget(const WorkOwner& owner, Time from) {
    for (Piece& piece : pieces_) {
        piece.is_forgotten = piece.is_forgotten || (piece.belongs_to(owner) && piece.lies_after(from));
    }
    poll();
}

void Keeper::note_saved(const WorkOwner& owner, const Excerpt& take) {
    const Annotations saved = annotations_in(take, take.span);
    for (Piece& piece : pieces_) {
        const TimeSpan span = piece.content.take.span;
        const bool is_saved =
            annotations_within(saved, span.start, span.end) == annotations_in(piece.content.take, span);
        piece.is_forgotten = piece.is_forgotten || (piece.belongs_to(owner) && is_saved);
    }
    poll();
}

void Keeper::note_saved(const WorkOwner& owner, std::string map) {
    saved_maps_[owner.token] = std::move(map);
    forget(owner);
}

bool Keeper::has_work_of(const WorkOwner& owner) const {
    return std::ranges::any_of(pieces_, [&](const Piece& piece) { return piece.belongs_to(owner); });
}

void Keeper::finish_writing() {
    Piece& piece = *std::exchange(writing_, nullptr);
    try {
        piece.copy = written_.get();
        piece.failure.clear();
        if (!piece.needs_writing) {
            piece.content.take.recording.reset();
        }
    } catch (const std::exception& error) {
        piece.failure = error.what();
    }
}

void Keeper::poll() {
    if (writing_ != nullptr && written_.wait_for(Time{}) == std::future_status::ready) {
        finish_writing();
    }
    pieces_.remove_if([&](const Piece& piece) {
        if (&piece == writing_) {
            return false;
        }
        const bool is_left = piece.owner.expired() && !piece.needs_writing && piece.failure.empty();
        if (piece.is_forgotten && piece.copy.note) {
            discard(piece.copy.work);
        } else if (is_left && !piece.is_forgotten) {
            offers_.insert(offers_.begin(), piece.copy.work);
        }
        return piece.is_forgotten || is_left;
    });
    if (const auto next = std::ranges::find_if(pieces_, &Piece::needs_writing); next != pieces_.end() && !is_busy()) {
        next->needs_writing = false;
        writing_ = &*next;
        written_ = std::async(std::launch::async, [copy = next->copy, content = next->content, folders = folders_] {
            return write_copy(copy, content, folders);
        });
    }
}

void Keeper::flush() {
    for (Piece& piece : pieces_) {
        piece.needs_writing = piece.needs_writing || (piece.is_stranded() && &piece != writing_);
    }
    for (poll(); is_busy(); poll()) {
        written_.wait();
    }
}

std::vector<KeptWork> Keeper::copies() const {
    std::vector<KeptWork> copies;
    for (const Piece& piece : pieces_) {
        if (piece.copy.note && !piece.is_forgotten && !piece.is_stranded()) {
            copies.push_back(piece.copy.work);
        }
    }
    return copies;
}

void Keeper::withdraw_offer(const std::filesystem::path& file) {
    std::erase_if(offers_, [&](const KeptWork& offer) { return offer.file == file; });
}

std::vector<Keeper::Stranded> Keeper::stranded() const {
    std::vector<Stranded> stranded;
    for (const Piece& piece : pieces_) {
        if (piece.is_stranded()) {
            stranded.push_back({piece.copy.work, piece.failure, piece.content});
        }
    }
    return stranded;
}

void Keeper::drop_stranded(std::size_t index) {
    for (Piece& piece : pieces_ | std::views::filter(&Piece::is_stranded) | std::views::drop(index)) {
        piece.is_forgotten = true;
        break;
    }
    poll();
}

} // namespace handscope

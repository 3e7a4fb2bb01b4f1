#include "app/state/annotator.hpp"

#include "core/recording/formats.hpp"

namespace handscope {

void Annotator::change(const std::function<void(Details&)>& edit) {
    playhead_.annotate(edit);
    Clip* const clip = playhead_.clip();
    if (playhead_.annotates_a_feed()) {
        keep(*playhead_.feed(), clip != nullptr ? clip->recording : playhead_.feed()->history.snapshot({}));
    } else {
        keep(*clip);
    }
}

void Annotator::keep(Clip& clip) {
    if (const auto annotate = format_of(clip.path).annotate) {
        try {
            set_annotations(clip.stored, annotate(clip.path, clip.stored, annotations_of(clip.details)));
            clip.details = clip.stored;
        } catch (const Error& error) {
            services_.notices.tell_error(error.what());
        }
    }
    if (clip.details == clip.stored) {
        services_.keeper.forget(clip.owner);
    } else {
        services_.keeper.keep_annotations(clip.owner, clip.name, {clip.recording, clip.details, clip.extent()});
    }
}

void Annotator::keep(const Feed& feed, const std::shared_ptr<const Recording>& frames) {
    const TimeSpan span{frames->start(), frames->end()};
    const Annotations made = annotations_within(annotations_of(feed.details), span.start, span.end);
    const Annotations recorded = feed.recorder ? annotations_within(made, feed.recorded_from, span.end) : Annotations{};
    if (made == recorded) {
        services_.keeper.forget(feed.owner, span.start);
    } else {
        services_.keeper.keep_annotations(feed.owner, feed.title(), {frames, feed.details, span});
    }
}

void Annotator::handle(const intent::SetMarkers& set) {
    change([&](Details& details) {
        details.markers = set.markers;
        std::ranges::stable_sort(details.markers, {}, &Marker::time);
    });
}

void Annotator::handle(const intent::SetLabels& set) {
    if (playhead_.clip() == nullptr) {
        fail("Pause the hands or open a recording first: labels belong to a recording.");
    }
    change([&](Details& details) {
        details.labels = set.labels;
        if (details.labels) {
            std::ranges::stable_sort(details.labels->pinches, {}, &Label::start);
        }
    });
}

} // namespace handscope

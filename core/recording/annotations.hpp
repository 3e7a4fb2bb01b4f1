#pragma once

#include "core/recording/details.hpp"

namespace handscope {

/// The part of a recording's details that the user writes.
struct Annotations {
    std::vector<Marker> markers;
    std::optional<Labels> labels;

    bool operator==(const Annotations&) const = default;
};

inline Annotations annotations_of(const Details& details) {
    return {details.markers, details.labels};
}

inline void set_annotations(Details& details, Annotations annotations) {
    details.markers = std::move(annotations.markers);
    details.labels = std::move(annotations.labels);
}

/// Those from `first` to `last`, with labels cut to that range.
Annotations annotations_within(Annotations annotations, Time first, Time last);

/// Carries one writer's change, from `before` to `after`, over to what another writer has `stored` meanwhile.
Annotations merge_annotations(const Annotations& before, const Annotations& after, const Annotations& stored);

} // namespace handscope

#include "core/recording/annotations.hpp"

#include <algorithm>

namespace handscope {

namespace {

template <class Item, class Key>
std::vector<Item> merge_lists(std::vector<Item> before, std::vector<Item> after, std::vector<Item> stored, Key key) {
    for (std::vector<Item>* list : {&before, &after, &stored}) {
        std::ranges::sort(*list, {}, key);
    }
    const auto without = [&](const std::vector<Item>& all, const std::vector<Item>& some) {
        std::vector<Item> rest;
        std::ranges::set_difference(all, some, std::back_inserter(rest), {}, key, key);
        return rest;
    };
    std::vector<Item> merged;
    std::ranges::set_union(without(stored, without(before, after)), without(after, before), std::back_inserter(merged),
                           {}, key, key);
    return merged;
}

std::optional<Labels> merge_labels(const std::optional<Labels>& before, const std::optional<Labels>& after,
                                   const std::optional<Labels>& stored) {
    if (after == before || stored == before) {
        return after == before ? stored : after;
    }
    const auto pinches = [](const std::optional<Labels>& labels) { return labels.value_or(Labels{}).pinches; };
    std::vector<Label> merged = merge_lists(pinches(before), pinches(after), pinches(stored), [](const Label& label) {
        return std::tie(label.start, label.end, label.side);
    });
    if (!after && merged.empty()) {
        return std::nullopt;
    }
    return Labels{after ? after->source : stored->source, std::move(merged)};
}

} // namespace

Annotations annotations_within(Annotations annotations, Time first, Time last) {
    std::erase_if(annotations.markers, [&](const Marker& marker) { return marker.time < first || marker.time > last; });
    if (annotations.labels) {
        std::erase_if(annotations.labels->pinches,
                      [&](const Label& label) { return label.end < first || label.start > last; });
        for (Label& label : annotations.labels->pinches) {
            label = {label.side, std::max(label.start, first), std::min(label.end, last)};
        }
    }
    return annotations;
}

Annotations merge_annotations(const Annotations& before, const Annotations& after, const Annotations& stored) {
    if (stored == before) {
        return after;
    }
    return {merge_lists(before.markers, after.markers, stored.markers,
                        [](const Marker& marker) { return std::tie(marker.time, marker.text); }),
            merge_labels(before.labels, after.labels, stored.labels)};
}

} // namespace handscope

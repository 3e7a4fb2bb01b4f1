#pragma once

#include "core/recording/length_unit.hpp"

#include <fmt/ranges.h>

namespace handscope {

/// For the unit and the axes that the user has stated.
inline Conversion conversion_for(const ImportOptions& options) {
    return Conversion{convention_of(options.axes.value_or(Axes::openxr)),
                      units_per_metre[options.unit.value_or(Unit::m)]};
}

inline void note_conversion(Details& details, const ImportOptions& options) {
    std::vector<std::string> stated;
    if (options.unit) {
        stated.emplace_back(unit_names[*options.unit]);
    }
    if (options.axes) {
        stated.push_back(fmt::format("{} axes", axes_names[*options.axes]));
    }
    if (options.converts_poses()) {
        details.facts[key_of(Fact::converted_from)] = fmt::to_string(fmt::join(stated, ", "));
    }
}

/// For a format that is meant to be in metres and OpenXR's axes, when the user says that a file of it is not.
class ConvertingReader final : public FrameReader {
public:
    ConvertingReader(std::unique_ptr<FrameReader> reader, const ImportOptions& options)
        : reader_{std::move(reader)}, conversion_{conversion_for(options)}, details_{reader_->details()} {
        note_conversion(details_, options);
    }

    const Frame* next() override {
        const Frame* frame = reader_->next();
        if (frame == nullptr) {
            details_.facts.insert(reader_->details().facts.begin(), reader_->details().facts.end());
            return nullptr;
        }
        conversion_.apply(frame_ = *frame);
        return &frame_;
    }

    double progress() const override { return reader_->progress(); }
    const Details& details() const override { return details_; }
    std::vector<Damage> damage() const override { return reader_->damage(); }

private:
    std::unique_ptr<FrameReader> reader_;
    Conversion conversion_;
    Details details_;
    Frame frame_;
};

} // namespace handscope

#pragma once

#include "core/hand/source.hpp"

namespace handscope {

/// Two still, open hands in which one joint of one hand rocks, to show which bone it drives.
class Wiggle final : public HandSource {
public:
    void choose(Side side, Joint joint);
    void advance(Time elapsed, const FrameSink& sink) override;

private:
    Side side_ = Side::left;
    Joint joint_ = Joint::wrist;
    Time clock_{};
};

} // namespace handscope

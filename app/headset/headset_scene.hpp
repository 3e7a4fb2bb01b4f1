#pragma once

#include "app/headset/board_control.hpp"
#include "app/stage/stage.hpp"

namespace handscope {

/// What the wearer sees. It runs on the XR thread, with an inspection of its own.
class HeadsetScene {
public:
    explicit HeadsetScene(std::shared_ptr<HeadsetLink> link);
    HeadsetScene(const HeadsetScene&) = delete;
    HeadsetScene& operator=(const HeadsetScene&) = delete;
    ~HeadsetScene();

    void add(const Frame& frame);
    /// Good until the next add().
    const render::Scene& compose(const render::Camera& left_eye);
    void recall_board() { board_.recall(); }

private:
    void send(const PointerEvent& event);

    std::shared_ptr<HeadsetLink> link_;
    std::shared_ptr<const HeadsetSnapshot> snapshot_;
    Inspection inspection_;
    BoardControl board_;
    PointerEvent last_event_;
    Stage stage_;
};

} // namespace handscope

#pragma once

#include "app/inspection/loaded_model.hpp"
#include "app/inspection/settings.hpp"
#include "core/base/guarded.hpp"
#include "render/scene.hpp"

#include <atomic>

namespace handscope {

inline constexpr glm::uvec2 board_pixels{1024, 896};
inline constexpr glm::vec2 board_metres = glm::vec2{board_pixels} * 0.0006F;
/// The strip along the top by which the board is moved.
inline constexpr float board_handle_pixels = 64;

struct HeadsetSnapshot {
    Settings settings;
    HandModels models;
};

struct PointerEvent {
    /// In the board's pixels. Empty when the hand has gone, which lets go without clicking.
    std::optional<glm::vec2> position;
    bool down = false;

    bool operator==(const PointerEvent&) const = default;
};

/// What the headset last drew, for the desktop to show too.
struct HeadsetView {
    render::Camera left_eye;
    std::optional<Pose> board;
};

enum class BoardRequest : std::uint8_t { none, recall, hide };

/// All that passes between the UI thread and the XR thread. Neither ever waits for the other.
struct HeadsetLink {
    Guarded<std::shared_ptr<const HeadsetSnapshot>> snapshot;
    Guarded<std::shared_ptr<const Image>> board_image;
    std::atomic<BoardRequest> board_request = BoardRequest::none;

    Guarded<std::optional<HeadsetView>> view;
    Guarded<std::vector<PointerEvent>> pointer_events;
};

} // namespace handscope

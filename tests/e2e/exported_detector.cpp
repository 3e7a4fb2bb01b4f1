// Runs an exported detector over hands given as text, and prints whether each is held.
#include "pinch_detector.hpp"

#include <cinttypes>
#include <cstdio>

int main() {
    PinchDetector left{XR_HAND_LEFT_EXT};
    PinchDetector right{XR_HAND_RIGHT_EXT};
    XrHandJointLocationEXT joints[XR_HAND_JOINT_COUNT_EXT]{};
    XrHandJointLocationsEXT hand{XR_TYPE_HAND_JOINT_LOCATIONS_EXT, nullptr, XR_FALSE, XR_HAND_JOINT_COUNT_EXT, joints};
    XrTime time = 0;
    int is_left = 0;
    int focused = 0;
    while (std::scanf("%" SCNd64 " %d %d %u", &time, &is_left, &focused, &hand.isActive) == 4) {
        for (XrHandJointLocationEXT& joint : joints) {
            XrVector3f& at = joint.pose.position;
            if (std::scanf("%" SCNu64 " %f %f %f %f", &joint.locationFlags, &at.x, &at.y, &at.z, &joint.radius) != 5) {
                return 1;
            }
        }
        PinchDetector& detector = is_left != 0 ? left : right;
        const bool held = detector.update(hand, time, focused != 0);
        std::putchar(detector.pressed() ? '[' : detector.released() ? ']' : held ? '#' : '.');
    }
}

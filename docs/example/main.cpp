// Prints the pinches in a .hands, .csv or IWER .json recording.

#include <core/pinch/pinch_log.hpp>
#include <core/recording/reader.hpp>

#include <cstdio>

int main(int argc, char** argv) {
    using namespace handscope;
    if (argc != 2) {
        std::fputs("usage: pinches RECORDING\n", stderr);
        return 2;
    }
    try {
        const PinchSettings settings; // Starts at 25 mm and ends at 40 mm.
        PinchLog log{{{settings, settings}}};
        const auto reader = open_reader(argv[1]);
        while (const Frame* frame = reader->next()) {
            log.add(*frame);
        }
        for (const Pinch& pinch : log.pinches()) {
            std::printf("%s %.3f %.3f\n", pinch.side == Side::left ? "left" : "right", to_seconds(pinch.start),
                        to_seconds(pinch.end));
        }
    } catch (const std::exception& error) {
        std::fprintf(stderr, "%s\n", error.what());
        return 2;
    }
}

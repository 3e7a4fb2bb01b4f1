// Keeps Wine's desktop process running. Started on demand, that would inherit a test's pipes and hold them open.

#include <cstdio>
#include <windows.h>

int main() {
    std::puts(GetDesktopWindow() != nullptr ? "ready" : "no desktop");
    std::fflush(stdout);
    Sleep(INFINITE);
}

// Prints the text of the message box with the given title, and presses its OK.

#include <array>
#include <cstdio>
#include <windows.h>

int main(int count, char** words) {
    HWND box = count == 2 ? FindWindowA(nullptr, words[1]) : nullptr;
    if (box == nullptr) {
        return 1;
    }
    for (HWND label = nullptr; (label = FindWindowExA(box, label, "Static", nullptr)) != nullptr;) {
        std::array<char, 4096> text{};
        SendMessageA(label, WM_GETTEXT, text.size(), reinterpret_cast<LPARAM>(text.data()));
        std::puts(text.data());
    }
    PostMessageA(box, WM_COMMAND, IDOK, 0);
}

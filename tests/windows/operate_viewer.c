// Works the viewer's window from outside, for test_viewer.py. It first prints where the picture is, and the title.
// Usage: operate_viewer [down KEY | up KEY | drag PIXELS | size PIXELS]..., with virtual key codes.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <windows.h>

static void operate(HWND window, const char *action, int value) {
    if (strcmp(action, "drag") == 0) {
        SendMessageW(window, WM_MOUSEMOVE, 0, MAKELPARAM(0, 0));
        SendMessageW(window, WM_MOUSEMOVE, MK_LBUTTON, MAKELPARAM(value, 0));
    } else if (strcmp(action, "size") == 0) {
        SetWindowPos(window, NULL, 0, 0, value, value, SWP_NOMOVE | SWP_NOZORDER);
    } else {
        SendMessageW(window, strcmp(action, "down") == 0 ? WM_KEYDOWN : WM_KEYUP, (WPARAM)value, 0);
    }
}

int main(int argc, char **argv) {
    HWND window = FindWindowW(L"CookViewer", NULL);
    char title[512] = "";
    POINT corner = {0, 0};
    RECT area = {0};
    if (window) {
        GetWindowTextA(window, title, sizeof title);
        ClientToScreen(window, &corner);
        GetClientRect(window, &area);
    }
    printf("%ld %ld %ld %ld %s\n", corner.x, corner.y, corner.x + area.right, corner.y + area.bottom, title);
    for (int i = 1; window && i + 1 < argc; i += 2) {
        operate(window, argv[i], atoi(argv[i + 1]));
    }
    return 0;
}

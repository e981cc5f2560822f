/* terminal.h on the console of Windows 10 and later, which takes a terminal's escape sequences. */
#include "terminal.h"

#ifdef _WIN32
#include "terminal_codes.h"

#include <stdlib.h>
#include <string.h>
#include <windows.h>

static HANDLE keyboard, screen;
static DWORD usual_mode;

static void send_text(const char *text)
{
    DWORD written;
    WriteConsoleA(screen, text, (DWORD)strlen(text), &written, NULL);
}

static void give_back(void)
{
    send_text(USUAL_SCREEN);
    FlushConsoleInputBuffer(keyboard);
    SetConsoleMode(screen, usual_mode);
}

/* Windows calls this on a thread of its own, so the game is left to end between two frames. */
static volatile LONG interrupted;
static BOOL WINAPI on_interrupt(DWORD cause)
{
    (void)cause;
    InterlockedExchange(&interrupted, 1);
    return TRUE;
}

bool terminal_open(void)
{
    const DWORD escapes = ENABLE_PROCESSED_OUTPUT | ENABLE_VIRTUAL_TERMINAL_PROCESSING;
    DWORD keyboard_mode;
    keyboard = GetStdHandle(STD_INPUT_HANDLE);
    screen = GetStdHandle(STD_OUTPUT_HANDLE);
    if (!GetConsoleMode(keyboard, &keyboard_mode) || !GetConsoleMode(screen, &usual_mode) ||
        !SetConsoleMode(screen, usual_mode | escapes))
        return false;
    atexit(give_back);
    SetConsoleCtrlHandler(on_interrupt, TRUE);
    send_text(GAME_SCREEN);
    return true;
}

/* An arrow key has no character of its own, so it gets that of the letter that does the same. */
static char character_of(const KEY_EVENT_RECORD *key)
{
    switch (key->wVirtualKeyCode) {
    case VK_LEFT:
        return 'a';
    case VK_RIGHT:
        return 'd';
    case VK_UP:
        return 'w';
    case VK_DOWN:
        return 's';
    default:
        return key->uChar.AsciiChar;
    }
}

bool terminal_read_keys(unsigned *keys)
{
    INPUT_RECORD input;
    DWORD count;
    *keys &= ~(unsigned)TAPPED_KEYS;
    while (PeekConsoleInputA(keyboard, &input, 1, &count) && count > 0) {
        if (!ReadConsoleInputA(keyboard, &input, 1, &count))
            return false;
        if (input.EventType != KEY_EVENT || !input.Event.KeyEvent.bKeyDown)
            continue;
        const char character = character_of(&input.Event.KeyEvent);
        if (character == 'q' || character == 'Q')
            return false;
        *keys = press(*keys, character);
    }
    return !interrupted;
}

/* Sleep can overrun by most of a frame, so the time that is due is carried from call to call. */
void terminal_wait(void)
{
    const double frame = 1000.0 / FRAMES_PER_SECOND;
    const double now = (double)GetTickCount64();
    static double due;
    due = due < now - 4 * frame ? now + frame : due + frame;
    if (due > now)
        Sleep((DWORD)(due - now));
}
#endif

/* terminal.h on POSIX systems. */
#define _XOPEN_SOURCE 700
#include "terminal.h"

#ifndef _WIN32
#include "terminal_codes.h"

#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <termios.h>
#include <time.h>
#include <unistd.h>

static const int FATAL_SIGNALS[] = {SIGHUP,  SIGINT,  SIGQUIT, SIGILL,  SIGTRAP, SIGABRT,
                                    SIGBUS,  SIGFPE,  SIGUSR1, SIGSEGV, SIGUSR2, SIGPIPE,
                                    SIGALRM, SIGTERM, SIGXCPU, SIGXFSZ, SIGSYS,  SIGVTALRM};

static struct termios usual_mode;
static volatile sig_atomic_t taken;
static volatile sig_atomic_t resumed;

/* Signal handlers call this, so it cannot use stdio. */
static void send_text(const char *text)
{
    const ssize_t written = write(STDOUT_FILENO, text, strlen(text));
    (void)written; /* a terminal that has gone needs no restoring */
}

static void take(void)
{
    /* In the background this stops the program, before it reads or changes the shell's mode. */
    tcdrain(STDIN_FILENO);
    if (!taken)
        tcgetattr(STDIN_FILENO, &usual_mode);
    struct termios mode = usual_mode;
    mode.c_lflag &= ~(tcflag_t)(ICANON | ECHO);
    mode.c_cc[VSUSP] = _POSIX_VDISABLE; /* see suspend() */
    mode.c_cc[VMIN] = 0;
    mode.c_cc[VTIME] = 0;
    taken = true;
    tcsetattr(STDIN_FILENO, TCSANOW, &mode);
    send_text(GAME_SCREEN);
}

static void give_back(void)
{
    if (!taken)
        return;
    send_text(USUAL_SCREEN);
    tcflush(STDIN_FILENO, TCIFLUSH);
    tcsetattr(STDIN_FILENO, TCSANOW, &usual_mode);
    taken = false;
}

/* A signal that the parent chose to ignore, as nohup does, stays ignored. */
static void handle(int number, void (*handler)(int))
{
    struct sigaction action;
    sigaction(number, NULL, &action);
    if (action.sa_handler == SIG_IGN)
        return;
    action.sa_handler = handler;
    action.sa_flags = SA_RESTART;
    sigfillset(&action.sa_mask);
    sigaction(number, &action, NULL);
}

/* The signal comes again when this returns, and ends or stops the program in the usual way. */
static void on_leaving(int number)
{
    give_back();
    resumed = true;
    handle(number, SIG_DFL);
    raise(number);
}

static void on_continue(int number)
{
    (void)number;
    resumed = true;
}

static void resume(void)
{
    resumed = false;
    handle(SIGTSTP, on_leaving);
    take();
}

/* Suspension comes only between frames: in one, it would leave half a frame on the usual screen,
 * or a read waiting for a whole line. */
static void allow_suspension(bool allowed)
{
    sigset_t signals;
    sigemptyset(&signals);
    sigaddset(&signals, SIGTSTP);
    sigprocmask(allowed ? SIG_UNBLOCK : SIG_BLOCK, &signals, NULL);
}

/* Left to the terminal, Ctrl-Z would stop make at once, and the shell would print its prompt on
 * the game's screen. So the game reads that key, and stops its job when it is ready. */
static void suspend(void)
{
    give_back();
    kill(0, SIGTSTP);
    terminal_wait();
    resume();
}

bool terminal_open(void)
{
    if (!isatty(STDIN_FILENO) || !isatty(STDOUT_FILENO))
        return false;
    atexit(give_back);
    for (size_t i = 0; i < sizeof FATAL_SIGNALS / sizeof FATAL_SIGNALS[0]; i++)
        handle(FATAL_SIGNALS[i], on_leaving);
    handle(SIGCONT, on_continue);
    allow_suspension(false);
    resume();
    return true;
}

bool terminal_read_keys(unsigned *keys)
{
    if (resumed)
        resume();
    *keys &= ~(unsigned)TAPPED_KEYS;
    char byte;
    while (read(STDIN_FILENO, &byte, 1) == 1) {
        if (byte == 'q' || byte == 'Q')
            return false;
        if (byte != 0 && (cc_t)byte == usual_mode.c_cc[VSUSP])
            suspend();
        *keys = press(*keys, byte);
    }
    return isatty(STDIN_FILENO); /* not after a hang-up */
}

void terminal_wait(void)
{
    const long frame = 1000000000L / FRAMES_PER_SECOND + 1;
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    const struct timespec rest = {.tv_nsec = frame - now.tv_nsec % frame};
    allow_suspension(true);
    nanosleep(&rest, NULL);
    allow_suspension(false);
}
#endif

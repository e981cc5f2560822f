/* The games give the terminal back. Each test runs their loop in a child, on a pseudo-terminal. */
#define _XOPEN_SOURCE 700
#include "tests/support/test.h"
#include "examples/support/terminal.h"

#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <termios.h>
#include <unistd.h>

enum { PATIENCE_SECONDS = 20 }; /* only so that a fault fails rather than hangs */

static const char CONTROL_Z[] = "\032";
static const char TO_GAME_SCREEN[] = "\033[?1049h";
static const char TO_USUAL_SCREEN[] = "\033[?25h\033[?1049l";

typedef struct child {
    pid_t id;
    int keyboard, terminal; /* the two ends */
} child;

static void play_until_quit(int terminal)
{
    if (setpgid(0, 0) != 0) /* a job of its own, as a shell would make it */
        exit(1);
    setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
    const int inherited[] = {SIGHUP, SIGINT, SIGQUIT, SIGPIPE, SIGTSTP};
    for (int i = 0; i < COUNT(inherited); i++)
        signal(inherited[i], SIG_DFL);
    dup2(terminal, STDIN_FILENO);
    dup2(terminal, STDOUT_FILENO);
    alarm(PATIENCE_SECONDS);
    unsigned keys = 0;
    if (!terminal_open())
        exit(1);
    while (terminal_read_keys(&keys))
        terminal_wait();
    exit(0);
}

static bool prints(const child *game, const char *wanted)
{
    char seen[256] = "";
    struct pollfd output = {.fd = game->keyboard, .events = POLLIN};
    for (size_t length = 0; length + 1 < sizeof seen && !strstr(seen, wanted); length++)
        if (poll(&output, 1, 1000 * PATIENCE_SECONDS) != 1 ||
            read(output.fd, seen + length, 1) != 1)
            return false;
    return strstr(seen, wanted) != NULL;
}

static bool echoes_lines(const child *game)
{
    struct termios mode;
    return tcgetattr(game->terminal, &mode) == 0 && (mode.c_lflag & ECHO) &&
           (mode.c_lflag & ICANON);
}

static bool start(child *game)
{
    game->keyboard = posix_openpt(O_RDWR | O_NOCTTY);
    if (!CHECK(game->keyboard >= 0 && !grantpt(game->keyboard) && !unlockpt(game->keyboard)))
        return false;
    game->terminal = open(ptsname(game->keyboard), O_RDWR | O_NOCTTY);
    game->id = fork();
    if (game->id == 0)
        play_until_quit(game->terminal);
    if (!CHECK(game->id > 0))
        return false;
    CHECK(prints(game, TO_GAME_SCREEN) && !echoes_lines(game));
    return true;
}

/* Waits for it to end or stop, and returns the status. */
static int check_given_back(const child *game)
{
    int status = 0;
    CHECK(prints(game, TO_USUAL_SCREEN));
    waitpid(game->id, &status, WUNTRACED);
    CHECK(echoes_lines(game));
    return status;
}

static int check_ends(const child *game)
{
    const int status = check_given_back(game);
    close(game->terminal);
    close(game->keyboard);
    return status;
}

static void check_quits(const child *game)
{
    CHECK(write(game->keyboard, "q", 1) == 1);
    CHECK_EQUAL(check_ends(game), 0);
}

static void quitting_restores_the_terminal(void)
{
    child game;
    if (start(&game))
        check_quits(&game);
}

static void a_fatal_signal_restores_the_terminal_and_still_kills(void)
{
    const int signals[] = {SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGABRT, SIGSEGV, SIGPIPE};
    child game;
    for (int i = 0; i < COUNT(signals) && start(&game); i++) {
        kill(game.id, signals[i]);
        const int status = check_ends(&game);
        CHECK(WIFSIGNALED(status) && WTERMSIG(status) == signals[i]);
    }
}

static void each_suspension_restores_the_terminal_until_the_game_goes_on(void)
{
    child game;
    if (!start(&game))
        return;
    for (int i = 0; i < 4; i++) {
        if (i % 2)
            kill(game.id, SIGTSTP);
        else
            CHECK(write(game.keyboard, CONTROL_Z, 1) == 1);
        const int status = check_given_back(&game);
        CHECK(WIFSTOPPED(status));
        kill(game.id, SIGCONT);
        CHECK(prints(&game, TO_GAME_SCREEN) && !echoes_lines(&game));
    }
    check_quits(&game);
}

void terminal_tests(void)
{
    RUN(quitting_restores_the_terminal);
    RUN(a_fatal_signal_restores_the_terminal_and_still_kills);
    RUN(each_suspension_restores_the_terminal_until_the_game_goes_on);
}

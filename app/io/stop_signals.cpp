#include "app/io/stop_signals.h"

#include <atomic>
#include <csignal>
#include <initializer_list>

namespace houghscope {
namespace {

std::atomic<int> stopSignal = 0;

} // namespace

void deferStopSignals()
{
    struct sigaction action = {};
    action.sa_handler = [](int number) { stopSignal = number; };
    for (const int number : {SIGINT, SIGTERM, SIGHUP, SIGPIPE}) {
        // A second Ctrl-C is obeyed at once; `timeout` and the like repeat the others without meaning that.
        action.sa_flags = SA_RESTART | (number == SIGINT ? static_cast<int>(SA_RESETHAND) : 0);
        struct sigaction old = {};
        sigaction(number, &action, &old);
        if (number == SIGHUP && old.sa_handler == SIG_IGN) // nohup
            sigaction(number, &old, nullptr);
    }
}

bool stopRequested()
{
    return stopSignal != 0;
}

void obeyStopSignal()
{
    if (const int number = stopSignal) {
        std::signal(number, SIG_DFL);
        std::raise(number);
    }
}

} // namespace houghscope

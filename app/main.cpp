#include "app/cli/commands.h"
#include "app/window/launch.h"

int main(int argc, char** argv)
{
#ifdef HOUGHSCOPE_WINDOW
    return houghscope::runProgram(argc, argv, houghscope::runWindow);
#else
    return houghscope::runProgram(argc, argv, nullptr);
#endif
}

#include "app/cli/commands.h"
#include "app/window/launch.h"

int main(int argc, char** argv)
{
    return houghscope::runProgram(argc, argv, houghscope::runWindow);
}

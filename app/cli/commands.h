#pragma once

namespace houghscope {

class Arguments;
struct DetectOptions;
struct WindowOptions;

inline constexpr int exitDone = 0;
inline constexpr int exitFailedFile = 1;
inline constexpr int exitWrongFlag = 2;
inline constexpr int exitNoDevice = 3;
inline constexpr int exitFailedCheck = 4;

using WindowRunner = int (*)(int& argc, char** argv, const WindowOptions& options);

/// The whole program. Reports every error, and returns the exit status.
int runProgram(int& argc, char** argv, WindowRunner runWindow);

/// What `detect` and `inspect` share.
int runBatch(DetectOptions options);

int runDetect(const Arguments& arguments);
int runInspect(const Arguments& arguments);
int runTune(const Arguments& arguments);
int runExplain(const Arguments& arguments);
int runCode(const Arguments& arguments);
int runFrames(const Arguments& arguments);
int runDevices(const Arguments& arguments);

} // namespace houghscope

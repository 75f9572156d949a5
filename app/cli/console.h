#pragma once

#include <chrono>
#include <cstdint>
#include <string_view>

namespace houghscope {

/// To standard output. Throws OutputError.
void print(std::string_view text);

/// A line on standard error, after the program's name.
void complain(std::string_view message);

/// A bar on standard error, shown only if that is a terminal and the work has taken a while.
class Progress {
public:
    explicit Progress(bool wanted);
    Progress(const Progress&) = delete;
    Progress& operator=(const Progress&) = delete;
    ~Progress();

    /// `done` runs from 0 to 1, and is 0 for work without an end.
    void show(double done, std::int64_t frames);

private:
    bool m_visible;
    std::chrono::steady_clock::time_point m_start = std::chrono::steady_clock::now();
    double m_nextSeconds = 0.5;
};

bool outputIsTerminal();

} // namespace houghscope

#include "app/io/library_code.h"

#include "app/io/files.h"
#include "core/param_table.h"
#include "core/text.h"

#include <QCoreApplication>
#include <QStandardPaths>

namespace houghscope {
namespace {

constexpr const char* pythonProgram = R"(#!/usr/bin/env python3
"""Made by Houghscope. Prints its shapes as `houghscope detect` does, a line of JSON for each frame.

Usage: python3 THIS_FILE [INPUT... | --camera ID]
"""

import sys

import houghscope

detector = houghscope.Detector(%1)

# The houghscope program decodes these frames, as for its window. A NumPy array does as well, without that program:
# detector(cv2.imread(path)).circles["r"]
inputs = sys.argv[1:] or [%2]
for frame in houghscope.read(*inputs%3):
    result = detector(frame)
    print(result.json, flush=True)
)";

constexpr const char* cppProgram =
    R"(// Made by Houghscope. Prints its shapes as `houghscope detect` does, a line of JSON for each frame.
//
// Build: g++ -std=c++20 THIS_FILE $(pkg-config --cflags --libs houghscope)
//        or with find_package(Houghscope) and the target Houghscope::core
// Usage: ./a.out [INPUT... | --camera ID]

#include <core/analyzer.h>
#include <core/frame_reader.h>
#include <core/preset.h>

#include <iostream>

int main(int argc, char** argv)
try {
    houghscope::Params params;
%1
    houghscope::DeviceOptions options;
    options.cacheFolder = houghscope::userCacheFolder();
    houghscope::Analyzer analyzer{houghscope::Device(options)};

    // The houghscope program decodes these frames, as for its window. A cv::Mat does as well, without that program:
    // analyzer.run(houghscope::frameFromMat(mat), params), with <core/picture_view.h>.
    std::vector<std::string> inputs(argv + 1, argv + argc);
    if (inputs.empty())
        inputs = {%2};
    houghscope::FrameReader reader(inputs%3);
    while (const auto frame = reader.next()) {
        const houghscope::Analysis analysis = analyzer.run(*frame, params); // The shapes are analysis.detections.
        std::cout << houghscope::toJson(analysis) << std::flush;
    }
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
}
)";

/// JSON's strings are also Python's and C++'s.
QString literal(const QString& text)
{
    return QString::fromStdString(jsonString(text.toStdString()));
}

QString pythonValue(const Change& change)
{
    const ParamSpec& spec = paramSpec(change.key);
    const QString value = QString::fromStdString(change.value);
    if (spec.choices == std::vector<std::string_view>{"off", "on"})
        return value == "on" ? "True" : "False";
    const bool isNumber = (spec.kind == ParamKind::Integer || spec.kind == ParamKind::Real) && change.value != autoText;
    return isNumber ? value : literal(value);
}

/// Empty if the libraries would find this very program by its name.
QString programPath()
{
    const QString self = QCoreApplication::applicationFilePath();
    const QString found = QStandardPaths::findExecutable("houghscope");
    return !found.isEmpty() && fileIdentity(found) == fileIdentity(self) ? QString() : self;
}

} // namespace

QString libraryCode(Language language, const QStringList& input, const Params& params)
{
    const bool isPython = language == Language::Python;
    QString settings;
    for (const Change& change : changesBetween({}, params)) {
        QString key = QString::fromUtf8(change.key);
        settings += isPython ? "\n    " + key.replace('-', '_') + '=' + pythonValue(change) + ','
                             : "    houghscope::setParam(params, " + literal(key) + ", " +
                                   literal(QString::fromStdString(change.value)) + ");\n";
    }
    if (isPython && !settings.isEmpty())
        settings += '\n';
    QStringList words;
    for (const QString& word : input)
        words << literal(word);
    QString program = programPath();
    if (!program.isEmpty())
        program = (isPython ? ", program=" : ", ") + literal(program);
    return QString(isPython ? pythonProgram : cppProgram).arg(settings, words.join(", "), program);
}

} // namespace houghscope

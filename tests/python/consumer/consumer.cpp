// consumer PRESET PICTURE... prints what `detect` does, passing each picture through the middle of one larger cv::Mat.
#include <core/analyzer.h>
#include <core/picture_view.h>
#include <core/preset.h>
#include <opencv2/imgcodecs.hpp>

#include <iostream>

int main(int argc, char** argv)
try {
    houghscope::DeviceOptions options;
    options.cacheFolder = houghscope::userCacheFolder();
    houghscope::Analyzer analyzer{houghscope::Device(options)};
    const houghscope::Params params = houghscope::loadPreset(argv[1]);

    cv::Mat buffer;
    for (int i = 2; i < argc; ++i) {
        const cv::Mat picture = cv::imread(argv[i], cv::IMREAD_ANYCOLOR | cv::IMREAD_ANYDEPTH);
        buffer.create(picture.rows + 4, picture.cols + 7, picture.type());
        const cv::Mat middle = buffer({{3, 2}, picture.size()});
        picture.copyTo(middle);

        houghscope::Frame frame = houghscope::frameFromMat(middle);
        if (picture.depth() == CV_8U && frame.pixels.get() != middle.data)
            throw std::runtime_error("the pixels were copied");
        frame.source = argv[i];
        std::cout << houghscope::toJson(analyzer.run(frame, params));
    }
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
}

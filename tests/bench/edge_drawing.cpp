#include "tests/bench/edge_drawing.h"

#include <opencv2/ximgproc/edge_drawing.hpp>

namespace {

cv::Ptr<cv::ximgproc::EdgeDrawing> drawEdges(const cv::Mat& gray)
{
    cv::Ptr<cv::ximgproc::EdgeDrawing> detector = cv::ximgproc::createEdgeDrawing();
    detector->detectEdges(gray);
    return detector;
}

} // namespace

void edgeDrawingLines(const cv::Mat& gray, std::vector<cv::Vec4f>& lines)
{
    drawEdges(gray)->detectLines(lines);
}

void edgeDrawingEllipses(const cv::Mat& gray, std::vector<cv::Vec6d>& ellipses)
{
    drawEdges(gray)->detectEllipses(ellipses);
}

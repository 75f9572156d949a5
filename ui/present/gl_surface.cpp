#include "ui/present/surface.h"
#include "ui/theme.h"

#include <QOpenGLBuffer>
#include <QOpenGLExtraFunctions>
#include <QOpenGLShaderProgram>
#include <QOpenGLVertexArrayObject>
#include <QOpenGLWidget>

namespace houghscope {
namespace {

class GlSurface final : public Surface, public QOpenGLWidget {
public:
    explicit GlSurface(QWidget& parent)
        : QOpenGLWidget(&parent)
    {
    }

    ~GlSurface() override
    {
        makeCurrent();
        m_drawing.reset();
        doneCurrent();
    }

    QWidget& widget() override { return *this; }

    void place(std::vector<Placement> placements) override
    {
        m_placements = std::move(placements);
        update();
    }

protected:
    void initializeGL() override
    {
        m_drawing = std::make_unique<Drawing>();
        const QByteArray version = context()->isOpenGLES()
                                       ? "#version 300 es\nprecision highp float;\nprecision highp int;\n"
                                       : "#version 150\n";
        QOpenGLShaderProgram& program = m_drawing->program;
        program.addShaderFromSourceCode(QOpenGLShader::Vertex, version + readResource("shaders/picture.vert"));
        program.addShaderFromSourceCode(QOpenGLShader::Fragment, version + readResource("shaders/picture.frag"));
        program.bindAttributeLocation("corner", 0);
        program.link();

        constexpr std::array<float, 6> coveringTriangle{-1, -1, 3, -1, -1, 3};
        const QOpenGLVertexArrayObject::Binder bound(&m_drawing->vertices);
        m_drawing->corners.create();
        m_drawing->corners.bind();
        m_drawing->corners.allocate(coveringTriangle.data(), sizeof coveringTriangle);
        program.enableAttributeArray(0);
        program.setAttributeBuffer(0, GL_FLOAT, 0, 2);
        m_drawing->corners.release();
    }

    void paintGL() override
    {
        QOpenGLExtraFunctions& gl = *context()->extraFunctions();
        gl.glClearColor(theme::canvas.redF(), theme::canvas.greenF(), theme::canvas.blueF(), 1);
        gl.glClear(GL_COLOR_BUFFER_BIT);
        gl.glDisable(GL_DEPTH_TEST);
        gl.glDisable(GL_BLEND);
        gl.glEnable(GL_SCISSOR_TEST);
        gl.glActiveTexture(GL_TEXTURE0);
        m_drawing->program.bind();
        const QOpenGLVertexArrayObject::Binder bound(&m_drawing->vertices);
        for (const Placement& placement : m_placements)
            draw(gl, placement);
        gl.glBindTexture(GL_TEXTURE_2D, 0);
        gl.glDisable(GL_SCISSOR_TEST);
        m_drawing->program.release();
        // Another context waits for the fences, and would wait for ever on one that was never sent.
        gl.glFlush();
    }

private:
    struct Drawing {
        QOpenGLShaderProgram program;
        QOpenGLBuffer corners;
        QOpenGLVertexArrayObject vertices;
    };

    void draw(QOpenGLExtraFunctions& gl, const Placement& placement)
    {
        const Picture& picture = *placement.picture;
        const QRect shown = placement.target & placement.clip;
        if (shown.isEmpty())
            return;
        const TexelMap across(picture.size.width, placement.target.width(), shown.x() - placement.target.x());
        const TexelMap down(picture.size.height, placement.target.height(), shown.y() - placement.target.y());
        const int rows = (size() * devicePixelRatioF()).height();
        const auto set = [&](const char* name, int x, int y) {
            gl.glUniform2i(m_drawing->program.uniformLocation(name), x, y);
        };
        set("topLeft", shown.x(), rows - 1 - shown.y());
        set("first", across.first, down.first);
        set("remainder", across.remainder, down.remainder);
        set("texels", across.texels, down.texels);
        set("pixels", across.pixels, down.pixels);

        // Binding afresh is what makes another context's writes visible.
        gl.glBindTexture(GL_TEXTURE_2D, picture.texture);
        gl.glScissor(shown.x(), rows - shown.y() - shown.height(), shown.width(), shown.height());
        gl.glDrawArrays(GL_TRIANGLES, 0, 3);
        gl.glDeleteSync(static_cast<GLsync>(picture.fence));
        picture.fence = gl.glFenceSync(GL_SYNC_GPU_COMMANDS_COMPLETE, 0);
    }

    std::unique_ptr<Drawing> m_drawing;
    std::vector<Placement> m_placements;
};

} // namespace

std::unique_ptr<Surface> makeGlSurface(QWidget& parent)
{
    return std::make_unique<GlSurface>(parent);
}

} // namespace houghscope

#include "app/window/controls/file_dialogs.h"

#include "app/io/extension.h"
#include "app/io/files.h"
#include "app/window/session/session.h"
#include "app/window/workspace.h"
#include "core/error.h"
#include "ui/panels/notice.h"

#include <QFileDialog>

namespace houghscope {
namespace {

QFileDialog* makeDialog(const Workspace& workspace, const QString& title, const PathChosen& chosen)
{
    auto* dialog = new QFileDialog(&workspace.window, title);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->resize(QSize(860, 520).boundedTo(workspace.window.size()));
    if (const QFileInfo source(workspace.session.source().name); source.isFile() || source.isDir())
        dialog->setDirectory(source.absolutePath());
    QObject::connect(dialog, &QFileDialog::fileSelected, &workspace.session, chosen);
    return dialog;
}

QString firstExtension(const QString& filter)
{
    return filter.section("*.", 1, 1).section(' ', 0, 0).remove(')');
}

bool isInput(const Session& session, const QString& path)
{
    const QString shown = session.analysis() ? QString::fromStdString(session.analysis()->result.frame.source) : "";
    return QFileInfo::exists(path) &&
           QStringList{fileIdentity(session.source().name), fileIdentity(shown)}.contains(fileIdentity(path));
}

} // namespace

void askToOpen(const Workspace& workspace, const QString& title, const QString& filter, const PathChosen& chosen)
{
    QFileDialog* dialog = makeDialog(workspace, title, chosen);
    dialog->setFileMode(QFileDialog::ExistingFile);
    dialog->setNameFilters({filter, "All files (*)"});
    dialog->setOption(QFileDialog::HideNameFilterDetails);
    dialog->open();
}

void askForFolder(const Workspace& workspace, const PathChosen& chosen)
{
    QFileDialog* dialog = makeDialog(workspace, "Open folder", chosen);
    dialog->setFileMode(QFileDialog::Directory);
    dialog->open();
}

void askToSave(const Workspace& workspace, const QString& title, const QStringList& filters, const QString& ending,
               const PathChosen& chosen)
{
    const QFileInfo source(workspace.session.source().name);
    const QByteArray folderKey = "folder of " + title.toUtf8();
    QFileDialog* dialog = makeDialog(workspace, title, [=](const QString& path) {
        const QString folder = QFileInfo(path).absolutePath();
        workspace.window.setProperty(folderKey, folder == source.absolutePath() ? QVariant() : folder);
        if (isInput(workspace.session, path))
            workspace.notice.warn(path + ": that would overwrite the input; choose another name",
                                  Notice::Topic::Output);
        else
            chosen(path);
    });
    dialog->setAcceptMode(QFileDialog::AcceptSave);
    dialog->setNameFilters(filters);
    dialog->setDefaultSuffix(firstExtension(filters.first()));
    QObject::connect(dialog, &QFileDialog::filterSelected, dialog,
                     [dialog](const QString& filter) { dialog->setDefaultSuffix(firstExtension(filter)); });
    if (const QVariant folder = workspace.window.property(folderKey); folder.isValid())
        dialog->setDirectory(folder.toString());
    dialog->selectFile((source.exists() ? source.completeBaseName() : "houghscope") + ending);
    dialog->open();
}

void saveAndReport(const Workspace& workspace, const QString& path, const std::function<void()>& save)
{
    try {
        save();
        reportSaved(workspace, path, {});
    } catch (const Error& error) {
        reportSaved(workspace, path, error.what());
    }
}

void reportSaved(const Workspace& workspace, const QString& path, const QString& error)
{
    if (error.isEmpty())
        workspace.notice.tell("Saved " + path);
    else
        workspace.notice.warn(error, Notice::Topic::Output);
}

bool checkExtension(const Workspace& workspace, const QString& path, const QStringList& extensions)
{
    const bool fits = hasExtension(path, extensions);
    if (!fits)
        reportSaved(workspace, path, path + ": the name must end in ." + extensions.join(" or ."));
    return fits;
}

} // namespace houghscope

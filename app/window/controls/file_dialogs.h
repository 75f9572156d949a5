#pragma once

#include <QStringList>

#include <functional>

namespace houghscope {

struct Workspace;

/// These return at once; `chosen` is called only if the user chooses.
using PathChosen = std::function<void(const QString& path)>;

void askToOpen(const Workspace& workspace, const QString& title, const QString& filter, const PathChosen& chosen);
void askForFolder(const Workspace& workspace, const PathChosen& chosen);

/// Suggests the source's name followed by `ending`, and refuses the source itself. A name that is typed without an
/// extension gets the first of the chosen filter. It opens beside the source, unless it last saved elsewhere.
void askToSave(const Workspace& workspace, const QString& title, const QStringList& filters, const QString& ending,
               const PathChosen& chosen);

/// Says that the file is saved, or what `save` threw.
void saveAndReport(const Workspace& workspace, const QString& path, const std::function<void()>& save);
/// The same for a job's `error`, which is empty if it saved the file.
void reportSaved(const Workspace& workspace, const QString& path, const QString& error);

/// Warns if the path has none of these extensions.
bool checkExtension(const Workspace& workspace, const QString& path, const QStringList& extensions);

inline constexpr const char* reportFilter = "Web page (*.html)";

} // namespace houghscope

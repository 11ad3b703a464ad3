#include "core/archive/ZipFile.h"

#include <QScopeGuard>

#include <zip.h>

namespace pulldesk {

// libzip takes paths as UTF-8 on Windows too.
Result<void> writeZip(const QString& path, const QList<ZipMember>& members, std::function<bool()> goesOn)
{
    int code = 0;
    zip_t* archive = zip_open(path.toUtf8().constData(), ZIP_CREATE | ZIP_TRUNCATE, &code);
    if (archive == nullptr) {
        zip_error_t error;
        zip_error_init_with_code(&error, code);
        const auto release = qScopeGuard([&] { zip_error_fini(&error); });
        return Error{QString::fromUtf8(zip_error_strerror(&error))};
    }

    auto discard = qScopeGuard([archive] { zip_discard(archive); });
    for (const ZipMember& member : members) {
        zip_source_t* source = zip_source_file(archive, member.file.toUtf8().constData(), 0, 0);
        if (source == nullptr
            || zip_file_add(archive, member.name.toUtf8().constData(), source, ZIP_FL_ENC_UTF_8) < 0) {
            zip_source_free(source);
            return Error{QString::fromUtf8(zip_strerror(archive))};
        }
    }
    const auto isCancelled = [](zip_t* /*archive*/, void* state) {
        return int(!(*static_cast<decltype(goesOn)*>(state))());
    };
    zip_register_cancel_callback_with_state(archive, isCancelled, nullptr, &goesOn);
    if (zip_close(archive) < 0)
        return Error{QString::fromUtf8(zip_strerror(archive))};
    discard.dismiss();
    return {};
}

} // namespace pulldesk

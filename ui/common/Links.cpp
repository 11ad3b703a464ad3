#include "ui/common/Links.h"

#include "core/domain/Text.h"

#include <QDesktopServices>
#include <QDir>

namespace pulldesk::ui {

bool openLink(const QUrl& url)
{
    return (url.isLocalFile() || url.scheme() == "https"_L1 || url.scheme() == "http"_L1 || url.scheme() == "mailto"_L1)
           && QDesktopServices::openUrl(url);
}

Result<QUrl> safeToOpen(const QString& path)
{
    static const QStringList documents =
        u"bmp csv dgn doc docx dwf dwfx dwg dxf eml gif heic ifc jpeg jpg json log mov mp4 mpp msg nwc nwd odp "
        "ods odt pdf png ppt pptx rfa rtf rvt skp tif tiff txt vsdx webp xls xlsb xlsm xlsx zip"_s.split(u' ');
    const QFileInfo file(path);
    if (!file.exists())
        return Error{Tr::tr("%1 is not there. It was moved or deleted, or its share is away.")
                         .arg(QDir::toNativeSeparators(path))};
    return QUrl::fromLocalFile(file.isDir() || documents.contains(file.suffix(), Qt::CaseInsensitive) ? path
                                                                                                      : file.path());
}

} // namespace pulldesk::ui

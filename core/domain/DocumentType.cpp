#include "core/domain/DocumentType.h"

#include "core/domain/Text.h"

namespace pulldesk {
namespace {

struct TypeNames
{
    const char* display;
    const char* folder;
    const char* spellings; // singular, lower case, letters only
};

constexpr std::array typeNames{
    TypeNames{QT_TRANSLATE_NOOP("Pulldesk", "RFI"), "RFIs", "rfi requestforinformation requestsforinformation"},
    TypeNames{QT_TRANSLATE_NOOP("Pulldesk", "Submittal"), "Submittals", "submittal sub subm shopdrawing productdata"},
    TypeNames{QT_TRANSLATE_NOOP("Pulldesk", "Change order"), "Change Orders",
              "changeorder co pco cor cco pcco oco change potentialchangeorder changeorderrequest variation"},
    TypeNames{QT_TRANSLATE_NOOP("Pulldesk", "Pay application"), "Pay Applications",
              "payapp payapplication paymentapplication applicationforpayment payrequest requisition invoice"},
    TypeNames{QT_TRANSLATE_NOOP("Pulldesk", "Drawing set"), "Drawings",
              "drawingset drawing dwg sheet sheetset plan planset"},
    TypeNames{QT_TRANSLATE_NOOP("Pulldesk", "Takeoff"), "Takeoffs", "takeoff quantitytakeoff qto"},
    TypeNames{QT_TRANSLATE_NOOP("Pulldesk", "Specification"), "Specifications",
              "specification spec specsection specificationsection projectmanual"},
    TypeNames{QT_TRANSLATE_NOOP("Pulldesk", "Other"), "Other", "other misc miscellaneous general"},
};

} // namespace

QString displayName(DocumentType type)
{
    return Tr::tr(typeNames.at(std::size_t(type)).display);
}

QString folderName(DocumentType type)
{
    return QString::fromLatin1(typeNames.at(std::size_t(type)).folder);
}

Result<DocumentType> parseDocumentType(QStringView text)
{
    static const QHash<QString, DocumentType> known = [] {
        QHash<QString, DocumentType> types;
        for (const DocumentType type : allOf<DocumentType>()) {
            for (const QString& spelling : QString::fromLatin1(typeNames.at(std::size_t(type)).spellings).split(u' ')) {
                types.insert(spelling, type);
                types.insert(spelling + u's', type);
            }
        }
        return types;
    }();

    QString word = text.toString().normalized(QString::NormalizationForm_KC).toLower();
    word.removeIf([](QChar character) { return !character.isLetterOrNumber(); });
    if (const auto found = known.constFind(word); found != known.cend())
        return *found;
    return Error{Tr::tr("\"%1\" is not a document type. Use one of: %2.").arg(text, keyList<DocumentType>())};
}

QList<DocumentType> typesInStableOrder()
{
    QList<DocumentType> types = allOf<DocumentType>();
    types.move(int(DocumentType::Specification), types.size() - 1);
    return types;
}

} // namespace pulldesk

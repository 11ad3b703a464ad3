#include "core/archive/restamp/XmlMetadata.h"

#include "core/archive/restamp/Budget.h"

#include <QRegularExpression>
#include <QXmlStreamReader>

#include <algorithm>
#include <array>
#include <span>

using namespace Qt::StringLiterals;

namespace pulldesk::restamp {
namespace {

struct XmlName
{
    QStringView space;
    QStringView name;
};

constexpr QStringView dublinCore = u"http://purl.org/dc/elements/1.1/";
constexpr QStringView dublinTerms = u"http://purl.org/dc/terms/";
constexpr QStringView xmpBasic = u"http://ns.adobe.com/xap/1.0/";
constexpr QStringView xmpMedia = u"http://ns.adobe.com/xap/1.0/mm/";
constexpr QStringView xmpEvent = u"http://ns.adobe.com/xap/1.0/sType/ResourceEvent#";
constexpr QStringView officeCore = u"http://schemas.openxmlformats.org/package/2006/metadata/core-properties";
constexpr QStringView officeApp = u"http://schemas.openxmlformats.org/officeDocument/2006/extended-properties";

constexpr std::array xmpStamps{
    XmlName{xmpBasic, u"CreateDate"},
    XmlName{xmpBasic, u"ModifyDate"},
    XmlName{xmpBasic, u"MetadataDate"},
    XmlName{xmpBasic, u"CreatorTool"},
    XmlName{xmpMedia, u"DocumentID"},
    XmlName{xmpMedia, u"InstanceID"},
    XmlName{xmpMedia, u"OriginalDocumentID"},
    XmlName{xmpEvent, u"when"},
    XmlName{xmpEvent, u"instanceID"},
    XmlName{dublinCore, u"date"},
    XmlName{u"http://ns.adobe.com/pdf/1.3/", u"Producer"},
    XmlName{u"http://www.w3.org/1999/02/22-rdf-syntax-ns#", u"about"},
    XmlName{u"adobe:ns:meta/", u"xmptk"},
};

constexpr std::array officeStamps{
    XmlName{dublinTerms, u"created"}, XmlName{dublinTerms, u"modified"},  XmlName{officeCore, u"lastPrinted"},
    XmlName{officeApp, u"TotalTime"}, XmlName{officeApp, u"Application"}, XmlName{officeApp, u"AppVersion"},
};

/// Any other identifier may be the issuer's number.
bool isUuid(QStringView text)
{
    static const QRegularExpression uuid(uR"(\A(urn:)?(uuid:)?\{?[0-9a-f]{8}(-[0-9a-f]{4}){4}[0-9a-f]{8}\}?\z)"_s,
                                         QRegularExpression::CaseInsensitiveOption);
    return text.contains(uuid);
}

/// All that the XML says but its stamps, as a list in which each kind of entry has its own first letter.
QStringList statementsOf(const QByteArray& bytes, std::span<const XmlName> stamps)
{
    // Every name repeats its namespace, so a long one would multiply.
    constexpr qsizetype longestNamespace = 200;
    const auto isStamp = [&](QStringView space, QStringView name) {
        require(space.size() <= longestNamespace);
        return std::ranges::any_of(stamps,
                                   [&](const XmlName& each) { return each.space == space && each.name == name; });
    };

    require(bytes.size() <= limits::metadataBytes);
    QXmlStreamReader xml(bytes);
    const QString identifier = u"<%1 identifier"_s.arg(dublinCore);
    QStringList statements;
    while (!xml.atEnd()) {
        xml.readNext();
        require(!xml.isDTD() && !xml.isEntityReference());
        if (xml.isEndElement()) {
            statements << u">"_s;
        } else if (xml.isCharacters() && !xml.isWhitespace()) {
            const bool isGeneratedId = !statements.isEmpty() && statements.last() == identifier && isUuid(xml.text());
            statements << (isGeneratedId ? u"#"_s : u"'%1"_s.arg(xml.text()));
        } else if (!xml.isStartElement()) {
            continue;
        } else if (isStamp(xml.namespaceUri(), xml.name())) {
            xml.skipCurrentElement();
        } else {
            QStringList attributes;
            for (const QXmlStreamAttributes all = xml.attributes(); const QXmlStreamAttribute& each : all) {
                if (!isStamp(each.namespaceUri(), each.name()))
                    attributes << u"@%1 %2=%3"_s.arg(each.namespaceUri(), each.name(), each.value());
            }
            attributes.sort();
            statements << u"<%1 %2"_s.arg(xml.namespaceUri(), xml.name()) << attributes;
        }
    }
    require(!xml.hasError());
    return statements;
}

} // namespace

bool haveSameXmp(const QByteArray& stored, const QByteArray& received)
{
    return statementsOf(stored, xmpStamps) == statementsOf(received, xmpStamps);
}

bool haveSameOfficeProperties(const QByteArray& stored, const QByteArray& received)
{
    return statementsOf(stored, officeStamps) == statementsOf(received, officeStamps);
}

} // namespace pulldesk::restamp

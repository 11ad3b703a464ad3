#include "core/registers/XmlReader.h"

#include "core/domain/Text.h"
#include "core/registers/Limits.h"

#include <algorithm>

namespace pulldesk {
namespace {

QString tokenTooLong()
{
    return Tr::tr("a tag or a text is longer than the limit of %1 MB").arg(limits::xmlTokenBytes / limits::megabyte);
}

QString tooManyAttributes()
{
    return Tr::tr("a tag has more than the limit of %1 attributes or namespaces").arg(limits::xmlAttributes);
}

} // namespace

XmlReader::Meter::Meter(QIODevice& source)
    : m_source(source)
{
    QIODevice::open(ReadOnly | Unbuffered);
}

qint64 XmlReader::Meter::readData(char* data, qint64 size)
{
    const qint64 count = m_fault ? -1 : m_source.read(data, size);
    if (count <= 0)
        return count;
    m_bytes += count;
    m_equalsSigns += std::count(data, data + count, '=');
    if (m_bytes > limits::xmlTokenBytes)
        m_fault = tokenTooLong();
    else if (m_equalsSigns > limits::xmlEqualsSigns)
        m_fault = Tr::tr("a tag or a text has more than the limit of %1 equals signs").arg(limits::xmlEqualsSigns);
    return m_fault ? -1 : count;
}

XmlReader::XmlReader(QIODevice& source)
    : m_meter(source)
{
}

QXmlStreamReader::TokenType XmlReader::readNext()
{
    if (m_xml.atEnd())
        return QXmlStreamReader::Invalid;
    m_meter.startToken();
    const auto token = m_xml.readNext();
    if (token == QXmlStreamReader::StartElement)
        enterElement();
    else if (token == QXmlStreamReader::EndElement)
        m_namespacesInScope.removeLast();
    else if (token == QXmlStreamReader::DTD) // No workbook has one, and its entities could multiply the text.
        m_xml.raiseError(Tr::tr("it has a document type declaration"));
    return m_xml.hasError() ? QXmlStreamReader::Invalid : token;
}

void XmlReader::enterElement()
{
    const qsizetype inherited = m_namespacesInScope.isEmpty() ? 0 : m_namespacesInScope.last();
    m_namespacesInScope.append(inherited + m_xml.namespaceDeclarations().size());
    if (m_namespacesInScope.size() > limits::xmlDepth)
        m_xml.raiseError(Tr::tr("its elements are nested deeper than the limit of %1").arg(limits::xmlDepth));
    else if (std::max(m_namespacesInScope.last(), m_xml.attributes().size()) > limits::xmlAttributes)
        m_xml.raiseError(tooManyAttributes());
}

bool XmlReader::readNextElement()
{
    auto token = readNext();
    while (token != QXmlStreamReader::StartElement && token != QXmlStreamReader::Invalid)
        token = readNext();
    return token == QXmlStreamReader::StartElement;
}

bool XmlReader::readNextChild()
{
    auto token = readNext();
    while (token != QXmlStreamReader::StartElement && token != QXmlStreamReader::EndElement
           && token != QXmlStreamReader::Invalid)
        token = readNext();
    return token == QXmlStreamReader::StartElement;
}

void XmlReader::skipElement()
{
    const qsizetype depth = m_namespacesInScope.size();
    while (m_namespacesInScope.size() >= depth && !m_xml.atEnd())
        readNext();
}

QString XmlReader::readText()
{
    QString text;
    appendText(text);
    return text;
}

void XmlReader::appendText(QString& text)
{
    for (auto token = readNext(); token != QXmlStreamReader::EndElement && token != QXmlStreamReader::Invalid;
         token = readNext()) {
        if (token == QXmlStreamReader::Characters)
            text += m_xml.text();
        if (token == QXmlStreamReader::StartElement)
            m_xml.raiseError(Tr::tr("an element stands where text belongs"));
        else if (text.size() > limits::xmlTokenBytes)
            m_xml.raiseError(tokenTooLong());
    }
}

QString XmlReader::attribute(QStringView name) const
{
    const QXmlStreamAttributes all = m_xml.attributes();
    const auto found = std::ranges::find(all, name, &QXmlStreamAttribute::name);
    return found == all.end() ? QString() : found->value().toString();
}

std::optional<QString> XmlReader::fault() const
{
    if (auto stopped = m_meter.fault())
        return stopped;
    return m_xml.hasError() ? std::optional(m_xml.errorString()) : std::nullopt;
}

} // namespace pulldesk

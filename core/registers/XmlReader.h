#pragma once

#include <QIODevice>
#include <QXmlStreamReader>

#include <optional>

namespace pulldesk {

/// QXmlStreamReader, for XML from outside. By itself, Qt's reader keeps every open element and the whole of a tag or a
/// text, and compares each attribute with all others. This one stops with a fault at the XML limits of Limits.h.
class XmlReader
{
public:
    explicit XmlReader(QIODevice& source);

    /// Goes to the start of the next element, at any depth.
    bool readNextElement();
    /// Goes to the start of the next child, or else to the end of the present element.
    bool readNextChild();
    void skipElement();
    /// Reads an element that holds only text.
    QString readText();
    /// The same, for one of several pieces of a text.
    void appendText(QString& text);

    QStringView name() const { return m_xml.name(); }
    QXmlStreamAttributes attributes() const { return m_xml.attributes(); }
    /// An attribute of the element that has just started, in whatever namespace.
    QString attribute(QStringView name) const;

    /// Why reading ended early.
    std::optional<QString> fault() const;

private:
    /// Passes bytes on until one token has taken too many. Qt gives no other way to interrupt a token.
    class Meter : public QIODevice
    {
    public:
        explicit Meter(QIODevice& source);

        bool isSequential() const override { return true; }
        void startToken() { m_bytes = m_equalsSigns = 0; }
        std::optional<QString> fault() const { return m_fault; }

    protected:
        qint64 readData(char* data, qint64 size) override;
        qint64 writeData(const char* /*data*/, qint64 /*size*/) override { return -1; }

    private:
        QIODevice& m_source;
        qint64 m_bytes = 0;
        qint64 m_equalsSigns = 0;
        std::optional<QString> m_fault;
    };

    QXmlStreamReader::TokenType readNext();
    void enterElement();

    Meter m_meter;
    QXmlStreamReader m_xml{&m_meter};
    QList<qsizetype> m_namespacesInScope; ///< For each open element.
};

} // namespace pulldesk

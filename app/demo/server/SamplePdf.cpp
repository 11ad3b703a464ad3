#include "app/demo/server/SamplePdf.h"

#include <QCryptographicHash>
#include <QHash>
#include <QtEndian>

using namespace Qt::StringLiterals;

namespace pulldesk::demo {
namespace {

// A US Letter page, in points from its lower left corner.
constexpr int frameLeft = 40;
constexpr int frameRight = 572;
constexpr int frameTop = 752;
constexpr int frameBottom = 40;
constexpr int textLeft = 56;
constexpr int valueLeft = 180;
constexpr int signaturesTop = 130;

enum class Weight { Regular, Bold };

/// A PDF string in WinAnsiEncoding: Latin-1, with typographic marks in place of its upper control codes.
QByteArray pdfString(QStringView text)
{
    static const QHash<char16_t, int> marks{{u'€', 0x80}, {u'…', 0x85}, {u'‘', 0x91}, {u'’', 0x92}, {u'“', 0x93},
                                            {u'”', 0x94}, {u'•', 0x95}, {u'–', 0x96}, {u'—', 0x97}};
    QByteArray result = "(";
    for (const QChar character : text) {
        const char16_t unit = character.unicode();
        const int code = unit <= 0xff ? unit : marks.value(unit, '?');
        if (code < ' ' || code > '~' || code == '(' || code == ')' || code == '\\')
            result += '\\' + QByteArray::number(code, 8).rightJustified(3, '0');
        else
            result += static_cast<char>(code);
    }
    return result + ')';
}

QStringList wrapText(QString text, qsizetype columns)
{
    QStringList rows;
    while (text.size() > columns) {
        const qsizetype space = text.lastIndexOf(u' ', columns);
        rows += text.first(space > 0 ? space : columns);
        text.remove(0, space > 0 ? space + 1 : columns);
    }
    return rows << text;
}

QByteArray operands(std::initializer_list<int> values)
{
    QByteArray result;
    for (const int value : values)
        result += QByteArray::number(value) + ' ';
    return result;
}

QByteArray drawText(int x, int y, Weight weight, int size, const QString& text)
{
    return (weight == Weight::Bold ? "BT /Bold " : "BT /Regular ") + operands({size}) + "Tf " + operands({x, y}) + "Td "
           + pdfString(text) + " Tj ET\n";
}

QByteArray drawRule(int left, int right, int y)
{
    return operands({left, y}) + "m " + operands({right, y}) + "l S\n";
}

QByteArray drawBox(int bottom, const char* painting)
{
    return operands({frameLeft, bottom, frameRight - frameLeft, frameTop - bottom}) + "re " + painting + '\n';
}

/// Draws one line of the form below `y`, and moves `y` down past it.
QByteArray drawFormLine(const QString& line, int& y)
{
    constexpr qsizetype longestLabel = 20;
    const qsizetype colon = line.indexOf(u": ");
    const bool isField = colon > 0 && colon <= longestLabel;
    const QStringList rows = isField ? wrapText(line.sliced(colon + 2), 72) : wrapText(line, 96);
    const int top = y;
    y -= 14 * static_cast<int>(rows.size()) + 12;
    if (y < signaturesTop)
        return {};

    QByteArray drawing;
    int baseline = top - 17;
    if (isField)
        drawing += drawText(textLeft, baseline, Weight::Bold, 8, line.first(colon).toUpper());
    for (const QString& row : rows) {
        drawing += drawText(isField ? valueLeft : textLeft, baseline, Weight::Regular, 10, row);
        baseline -= 14;
    }
    return drawing + drawRule(frameLeft, frameRight, y);
}

QByteArray drawForm(const QString& heading, const QStringList& lines)
{
    const QStringList headingRows = wrapText(heading, 46).mid(0, 3);
    int y = frameTop - 22 * static_cast<int>(headingRows.size()) - 34;
    QByteArray page = "0.92 0.94 0.97 rg " + drawBox(y, "B") + "0.1 0.13 0.2 rg\n";
    int baseline = frameTop - 34;
    for (const QString& row : headingRows) {
        page += drawText(textLeft, baseline, Weight::Bold, 18, row);
        baseline -= 22;
    }

    page += "0.75 G 0.5 w\n";
    for (const QString& line : lines)
        page += drawFormLine(line, y);

    page += "0 G\n" + drawRule(frameLeft, frameRight, signaturesTop);
    int x = textLeft;
    for (const QString& caption : {u"ISSUED BY"_s, u"REVIEWED BY"_s, u"DATE"_s}) {
        page += drawRule(x, x + 152, 76) + drawText(x, 63, Weight::Bold, 8, caption);
        x += 174;
    }
    page += drawText(frameLeft, 26, Weight::Regular, 7, u"Sample document. Not for construction."_s);
    return page + "1.5 w " + drawBox(frameBottom, "S");
}

/// Bytes that do not repeat, so that a download resumed at the wrong offset never comes out right.
QByteArray paddingBytes(qsizetype size, const QByteArray& digest)
{
    constexpr qsizetype wordSize = sizeof(quint64);
    QByteArray bytes((size + wordSize - 1) / wordSize * wordSize, Qt::Uninitialized);
    quint64 state = qFromLittleEndian<quint64>(digest.constData()) | 1U;
    char* const end = bytes.data() + bytes.size();
    for (char* word = bytes.data(); word != end; word += wordSize) {
        state ^= state << 13U;
        state ^= state >> 7U;
        state ^= state << 17U;
        qToLittleEndian(state, word);
    }
    bytes.truncate(size);
    return bytes;
}

QByteArray streamObject(const QByteArray& data)
{
    return "<< /Length " + QByteArray::number(data.size()) + " >>\nstream\n" + data + "\nendstream";
}

QByteArray fontObject(const QByteArray& name)
{
    return "<< /Type /Font /Subtype /Type1 /BaseFont /" + name + " /Encoding /WinAnsiEncoding >>";
}

/// The objects are numbered from 1, and the first is the catalog.
QByteArray assemblePdf(const QByteArrayList& objects, const QByteArray& digest)
{
    QByteArray pdf = "%PDF-1.4\n%\xe2\xe3\xcf\xd3\n";
    const QByteArray count = QByteArray::number(objects.size() + 1);
    QByteArray table = "xref\n0 " + count + "\n0000000000 65535 f \n";
    for (qsizetype i = 0; i < objects.size(); ++i) {
        table += QByteArray::number(pdf.size()).rightJustified(10, '0') + " 00000 n \n";
        pdf.append(QByteArray::number(i + 1)).append(" 0 obj\n").append(objects[i]).append("\nendobj\n");
    }
    const QByteArray id = '<' + digest.first(16).toHex() + '>';
    pdf += table + "trailer\n<< /Size " + count + " /Root 1 0 R /ID [" + id + id + "] >>\nstartxref\n"
           + QByteArray::number(pdf.size()) + "\n%%EOF\n";
    return pdf;
}

} // namespace

QByteArray samplePdf(const QString& heading, const QStringList& lines, qsizetype minimumSize)
{
    // The digest is a comment on the page, so text that the page cannot show still makes another revision.
    const QByteArray digest =
        QCryptographicHash::hash((QStringList{heading} + lines).join(u'\n').toUtf8(), QCryptographicHash::Sha256);
    QByteArrayList objects{
        "<< /Type /Catalog /Pages 2 0 R >>"_ba,
        "<< /Type /Pages /Kids [3 0 R] /Count 1 >>"_ba,
        "<< /Type /Page /Parent 2 0 R /MediaBox [0 0 612 792] /Contents 4 0 R\n"
        "/Resources << /Font << /Regular 5 0 R /Bold 6 0 R >> >> >>"_ba,
        streamObject("% " + digest.toHex() + '\n' + drawForm(heading, lines)),
        fontObject("Helvetica"),
        fontObject("Helvetica-Bold"),
    };
    QByteArray pdf = assemblePdf(objects, digest);
    if (pdf.size() >= minimumSize)
        return pdf;
    // Padding that nothing refers to would be no part of the content.
    objects.first() = "<< /Type /Catalog /Pages 2 0 R /Padding 7 0 R >>"_ba;
    objects += streamObject(paddingBytes(minimumSize - pdf.size(), digest));
    return assemblePdf(objects, digest);
}

} // namespace pulldesk::demo

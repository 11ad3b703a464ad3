#include "ui/common/DetailPane.h"

#include "ui/common/Widgets.h"

#include <QGuiApplication>
#include <QScrollBar>

namespace pulldesk::ui {
namespace {

QString escaped(const QString& text)
{
    return text.toHtmlEscaped().replace(u'\n', "<br>"_L1);
}

QString inTone(const QString& text, Tone tone)
{
    return uR"(<span style="color:%1">%2</span>)"_s.arg(colorOf(tone).name(), escaped(text));
}

QString block(const QString& html, int above, const QString& style = {})
{
    return uR"(<p style="margin-top:%1px; margin-bottom:0; %2">%3</p>)"_s.arg(QString::number(above), style, html);
}

Tone toneOfOutcome(Outcome outcome)
{
    if (outcome == Outcome::Failed)
        return Tone::Bad;
    return outcome == Outcome::Stored || outcome == Outcome::Unchanged || outcome == Outcome::Listed ? Tone::Good
                                                                                                     : Tone::Muted;
}

/// Pull after pull that failed at once, and for one reason, is one entry.
QList<Attempt> withRepeatsFolded(const QList<Attempt>& attempts)
{
    const auto isLoneFailure = [](const Attempt& attempt) {
        return attempt.outcome == Outcome::Failed && attempt.number == 1 && !attempt.wait;
    };
    QList<Attempt> folded;
    for (const Attempt& attempt : attempts) {
        if (folded.isEmpty() || !isLoneFailure(attempt) || !isLoneFailure(folded.last())
            || folded.last().errorCode != attempt.errorCode) {
            folded << attempt;
            continue;
        }
        folded.last().count += attempt.count;
        folded.last().lastStartedAt = attempt.lastStartedAt.value_or(attempt.startedAt);
        folded.last().message = attempt.message;
    }
    return folded;
}

} // namespace

void Report::title(const QString& text, const QString& below)
{
    m_html += block(escaped(text), 0, u"font-size:large; font-weight:600"_s);
    if (!below.isEmpty())
        m_html += block(inTone(below, Tone::Muted), 2);
    m_plain += (text + u'\n' + below).trimmed() + u'\n';
}

void Report::heading(const QString& text)
{
    m_html += block(escaped(text), 16, u"font-weight:600"_s);
    m_plain += u'\n' + text + u'\n';
}

void Report::paragraph(const QString& text, Tone tone)
{
    m_html += block(inTone(text, tone), 5);
    m_plain += text + u'\n';
}

void Report::fact(const QString& label, const QString& value)
{
    if (value.isEmpty())
        return;
    m_html += block(inTone(label, Tone::Muted) + "&nbsp; "_L1 + escaped(value), 4);
    m_plain += label + ": "_L1 + value + u'\n';
}

void Report::entry(Tone tone, const QString& text, const QStringList& below)
{
    QStringList lines = below;
    lines.removeAll(QString());
    m_html +=
        uR"(<table width="100%" style="margin-top:7px" cellspacing="0"><tr><td width="16">%1</td><td>%2</td></tr></table>)"_s
            .arg(inTone(u"●"_s, tone),
                 escaped(text) + (lines.isEmpty() ? QString() : "<br>"_L1 + inTone(lines.join(u'\n'), Tone::Muted)));
    m_plain += "- "_L1 + (QStringList{text} + lines).join("\n  "_L1) + u'\n';
}

void Report::code(const QString& text)
{
    m_html += uR"(<table width="100%" style="margin-top:6px" cellpadding="7" cellspacing="0" bgcolor="%1"><tr>)"
              uR"(<td style="font-family:Consolas,monospace; font-size:small">%2</td></tr></table>)"_s.arg(
                  QGuiApplication::palette().color(QPalette::Window).name(), escaped(text));
    m_plain += text + u'\n';
}

void Report::link(const QString& text, const QUrl& target)
{
    m_html +=
        block(uR"(<a href="%1">%2</a>)"_s.arg(target.toString(QUrl::FullyEncoded).toHtmlEscaped(), escaped(text)), 4);
}

void Report::attempts(const QList<Attempt>& attempts)
{
    const QList<Attempt> folded = withRepeatsFolded(attempts);
    for (auto attempt = folded.crbegin(); attempt != folded.crend(); ++attempt) {
        if (attempt->count > 1) {
            entry(toneOfOutcome(attempt->outcome),
                  Tr::tr("%1, %L2 times").arg(displayName(attempt->outcome)).arg(attempt->count),
                  {Tr::tr("%1 to %2")
                       .arg(describeTimeInFull(attempt->startedAt),
                            describeTimeInFull(attempt->lastStartedAt.value_or(attempt->startedAt))),
                   attempt->outcome == Outcome::Failed ? attempt->message : QString()});
            continue;
        }
        QStringList figures{describeDuration(attempt->duration), describeSize(attempt->bytes)};
        if (attempt->statusCode)
            figures.prepend(Tr::tr("HTTP %1").arg(*attempt->statusCode));
        const auto& wait = attempt->wait;
        entry(
            toneOfOutcome(attempt->outcome),
            Tr::tr("Attempt %1: %2").arg(attempt->number).arg(displayName(attempt->outcome)),
            {describeTimeInFull(attempt->startedAt), figures.join(u" · "), attempt->message,
             wait
                 ? Tr::tr("Then waited %1: %2").arg(describeDuration(wait->length), displayName(wait->reason).toLower())
                 : QString()});
    }
}

DetailPane::DetailPane(const char* name, const QString& accessibleName)
{
    setObjectName(QString::fromLatin1(name));
    setAccessibleName(accessibleName);
    setRole(this, "detail");
    setOpenLinks(false);
    setWordWrapMode(QTextOption::WrapAtWordBoundaryOrAnywhere);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setMinimumWidth(200);
    document()->setDocumentMargin(14);
}

void DetailPane::present(qint64 subject, std::function<Report()> write)
{
    m_write = std::move(write);
    rewrite();
    if (std::exchange(m_subject, subject) != subject)
        verticalScrollBar()->setValue(0);
}

void DetailPane::rewrite()
{
    const QString html = m_write ? m_write().html() : QString();
    if (std::exchange(m_html, html) == html)
        return;
    const int position = verticalScrollBar()->value();
    setHtml(html);
    verticalScrollBar()->setValue(position);
}

void DetailPane::changeEvent(QEvent* event)
{
    QTextBrowser::changeEvent(event);
    if (event->type() == QEvent::StyleChange)
        rewrite();
}

} // namespace pulldesk::ui

#include "core/domain/Text.h"
#include "core/http/Redactor.h"
#include "core/http/SignedLinks.h"

#include <QTest>

using namespace pulldesk;

class TestSignedLinks : public QObject
{
    Q_OBJECT

private slots:
    void redactsEachPlaceForASignature_data()
    {
        QTest::addColumn<QString>("path");
        QTest::addColumn<QString>("shown");
        const auto row = [](const char* name, const char* path, const char* shown) {
            QTest::newRow(name) << QString::fromLatin1(path) << QString::fromLatin1(shown);
        };
        row("query", "/a.pdf?X-Amz-Signature=0f3a9c77d1", "/a.pdf");
        row("short query", "/a.pdf?e=4hTq", "/a.pdf");
        row("folder", "/s/k2j4h5g6f7d8s9a/a.pdf", "/s/(hidden)/a.pdf");
        row("last segment", "/:b:/g/EaBc_12-dEfGh34", "/:b:/g/(hidden)");
        row("path parameter", "/a.pdf;jsessionid=5F3A9C.n1", "/(hidden)");
        row("long file name", "/rfis/structural-drawings.pdf", "/rfis/structural-drawings.pdf");
        row("words", "/Harbour%20Tower/100%25%2Fa.pdf", "/Harbour%20Tower/100%25%2Fa.pdf");
        row("host alone", "", "");
    }

    void redactsEachPlaceForASignature()
    {
        QFETCH(QString, path);
        QFETCH(QString, shown);
        const QString host = u"https://h.test:8443"_s;
        QCOMPARE(redactedLink(QUrl(host + path)).toString(QUrl::FullyEncoded), host + shown);
        QCOMPARE(mayBeSigned(QUrl(host + path)), path != shown);
        const QString sentence = u"Document 1 (%1): see %1, or %1."_s;
        QCOMPARE(withRedactedLinks(sentence.arg(host + path)), sentence.arg(host + shown));
    }

    void echoOfATrackedLinkKeepsItsPlainWords()
    {
        Redactor redactor;
        redactor.hideTrackedLink(
            QUrl(u"https://h.test/specifications/HT-ARC-L01-0101/get?as=document&name=A-101.pdf&sig=0f3a%2B9c77"_s),
            u"HT-ARC-L01-0101 Floor plan"_s);
        QCOMPARE(redactor.text(u"0f3a+9c77 opens no document A-101.pdf (HT-ARC-L01-0101) in specifications"_s),
                 u"[hidden] opens no document A-101.pdf (HT-ARC-L01-0101) in specifications"_s);
    }
};

QTEST_GUILESS_MAIN(TestSignedLinks)
#include "TestSignedLinks.moc"

#pragma once

#include <QByteArrayList>

#include <functional>

class QPDFWriter;

/// PDF and ZIP files whose every byte a test can choose.
namespace pulldesk::test {

QByteArray deflated(const QByteArray& data);
QByteArray pdfStream(const QByteArray& data, const QByteArray& members = {});
/// The objects are numbered from 1, and the first is the catalog.
QByteArray pdfOf(const QByteArrayList& objects, const QByteArray& trailerMembers = {});
/// A PDF whose objects 1 to `count` lie in one object stream, which has this header and these values.
QByteArray pdfOfObjectStream(int count, const QByteArray& header, const QByteArray& values,
                             const QByteArray& indexPadding = {});
/// `pdf` with an update appended that replaces one object.
QByteArray updated(const QByteArray& pdf, int number, const QByteArray& value, const QByteArray& trailerMembers);
QByteArray rewritten(const QByteArray& pdf, const std::function<void(QPDFWriter&)>& configure);

struct SampleEntry
{
    QByteArray name;
    QByteArray data;
    quint16 flags = 0;
    quint32 attributes = 0;
    quint32 statedSize = 0; ///< 0 for the true one.
};

struct ZipStyle
{
    quint16 time = 0;
    bool compresses = false;
    QByteArray comment;
};

QByteArray zipOf(const QList<SampleEntry>& entries, const ZipStyle& style = {});

} // namespace pulldesk::test

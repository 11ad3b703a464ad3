#pragma once

#include "core/archive/restamp/PdfScanner.h"

namespace pulldesk::restamp {

/// Doubts a PDF that does not end with its index, is encrypted, or has cross-reference sections that libqpdf could not
/// read within the limits. libqpdf reads them all as it opens a file, so this comes first.
void checkPdfIndex(QByteArrayView file, PdfScanner& scanner, Budget& budget);

} // namespace pulldesk::restamp
